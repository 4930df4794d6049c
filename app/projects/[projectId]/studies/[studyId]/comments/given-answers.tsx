import type { ReactElement } from 'react'
import type { Answer, Criterion } from '@/core/questions/question'
import type { Span } from '@/core/questions/spans'

interface GivenAnswersProps {
  criteria: Criterion[]
  answers: Record<string, Answer>
  texts: Record<Span['side'], string>
}

function inWords(criterion: Criterion, answer: Answer, texts: GivenAnswersProps['texts']): string {
  switch (criterion.kind) {
    case 'scale': {
      const words = criterion.labels[answer as number]
      return words ? `${answer} (${words})` : String(answer)
    }
    case 'category':
      return (answer as string[]).join(', ')
    case 'comparison':
      return answer === null ? 'neither best nor worst' : `rank ${answer}`
    case 'spans': {
      const marks = (answer as Span[]).map(({ side, start, end, severity, category }) => {
        const details = [severity, category, side === 'source' && 'missing'].filter(Boolean).join(', ')
        return `“${[...texts[side]].slice(start, end).join('')}” (${details})`
      })
      return marks.join('; ') || 'no errors'
    }
    case 'text':
      return answer === texts.output ? 'unchanged' : `“${answer}”`
  }
}

/** What one rater answered about one text. */
export function GivenAnswers({ criteria, answers, texts }: GivenAnswersProps): ReactElement | null {
  const answered = criteria.filter(({ name }) => Object.hasOwn(answers, name))
  if (answered.length === 0) return null
  return (
    <dl className="mt-1 flex flex-wrap gap-x-5 gap-y-0.5 text-xs">
      {answered.map((criterion) => (
        <div key={criterion.name} className="flex min-w-0 gap-1.5">
          <dt className="shrink-0">{criterion.label}</dt>
          <dd dir="auto" className="text-ink min-w-0 font-medium">
            {inWords(criterion, answers[criterion.name], texts)}
          </dd>
        </div>
      ))}
    </dl>
  )
}
