import { shuffle } from 'simple-statistics'
import { askedAnswers, type Answers } from '@/core/questions/answers'
import { labelsOf } from '@/core/questions/category'
import type { ComparisonQuestion, Rank } from '@/core/questions/comparison'
import type { Answer, AskedCriterion } from '@/core/questions/question'
import type { Span, SpansQuestion } from '@/core/questions/spans'
import type { ShownScreen } from '@/lib/studies/screen'

type Random = () => number

const below = (count: number, random: Random): number => Math.floor(random() * count)

function ranks({ form, ties }: ComparisonQuestion, outputs: number, random: Random): Rank[] {
  const places = Array.from({ length: outputs }, (_, place) => place + 1)
  if (ties && random() < 0.2) return places.map(() => 1)
  return shuffle(places, random).map((rank) => (form === 'best-worst' && rank > 1 && rank < outputs ? null : rank))
}

function marks({ severities, categories }: SpansQuestion, output: string, random: Random): Span[] {
  const { length } = [...output]
  if (length === 0 || random() < 0.4) return []
  const start = below(length, random)
  const mark: Span = {
    side: 'output',
    start,
    end: start + 1 + below(length - start, random),
    severity: severities[below(severities.length, random)].label,
  }
  return [categories.length > 0 ? { ...mark, category: categories[below(categories.length, random)] } : mark]
}

/** One answer for each output. */
function answersTo(criterion: AskedCriterion, outputs: string[], random: Random): Answer[] {
  switch (criterion.kind) {
    case 'scale': {
      const { min, max, decimals = 0 } = criterion
      const steps = 10 ** decimals
      return outputs.map(() => (min * steps + below((max - min) * steps + 1, random)) / steps)
    }
    case 'category':
      return outputs.map(() => {
        const chosen = shuffle(labelsOf(criterion), random).slice(0, criterion.several ? 1 + below(2, random) : 1)
        return labelsOf(criterion).filter((label) => chosen.includes(label))
      })
    case 'comparison':
      return ranks(criterion, outputs.length, random)
    case 'spans':
      return outputs.map((output) => marks(criterion, output, random))
    case 'text':
      return outputs.map((output) => (criterion.correction ? `${output} Simulated.`.trim() : 'A simulated answer.'))
  }
}

/** A whole answer to a screen of any kind, in the form in which the server stores it. */
export function randomAnswers(criteria: AskedCriterion[], screen: ShownScreen, random: Random): Answers {
  const asked = criteria.filter(({ name }) => screen.criteria.includes(name))
  const columns = asked.map((criterion) => answersTo(criterion, screen.outputs, random))
  const answers = screen.outputs.map((_, output) =>
    Object.fromEntries(asked.map(({ name }, index) => [name, columns[index][output]])),
  )
  return askedAnswers(asked, answers)
}
