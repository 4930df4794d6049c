import type { Problem } from '@/core/questions/kind'
import type { Criterion } from '@/core/questions/question'
import { isSlider, pointsOf } from '@/core/questions/scale'
import type { Design, Expectation, KnownScreen } from './design-fields'
import type { ShownScreen } from './screen'

// A check of judgement shows a text whose rating is plain. An attention check needs no judgement: its question is
// replaced by an instruction, or by a statement that cannot be true. Prolific allows a rejection only for those.

const LETTER = '{letter}'

/** Puts an attention check's own question in the place of the usual one, for the output at this place. */
export function withOwnQuestion<Screen extends Pick<ShownScreen, 'outputs' | 'questions'>>(
  { criteria }: Pick<Design, 'criteria'>,
  screen: Screen,
  { question, expect }: Expectation,
  output: number,
): Screen {
  if (question === undefined) return screen
  const { criterion } = expect[0]
  const comparing = criteria.some(({ name, kind }) => name === criterion && kind === 'comparison')
  const own = { [criterion]: question.replaceAll(LETTER, String.fromCharCode(65 + output)) }
  const questions = screen.outputs.map((_, at) => ({
    ...screen.questions?.[at],
    ...((comparing || at === output) && own),
  }))
  return { ...screen, questions }
}

/** Nonsense is agreed or disagreed with, which takes buttons or a choice of one label. */
export const takesNonsense = (criterion: Criterion): boolean =>
  criterion.kind === 'scale' ? !isSlider(criterion) : criterion.kind === 'category' && !criterion.several

/** By Prolific's policy, a nonsense item counts only on a scale without a middle point. */
export function mayJustifyRejection({ criteria }: Pick<Design, 'criteria'>, { style, expect }: Expectation): boolean {
  if (style !== 'nonsense') return style === 'instruction'
  const criterion = criteria.find(({ name }) => name === expect[0]?.criterion)
  return criterion?.kind === 'scale' && pointsOf(criterion).length % 2 === 0
}

export function* attentionProblems(
  { style, question, expect }: KnownScreen,
  criteria: Criterion[],
): Generator<Problem> {
  if (!style) {
    if (question !== undefined)
      yield { path: ['style'], message: 'Say whether this question is an instruction or nonsense.' }
    return
  }
  if (question === undefined) yield { path: ['question'], message: 'Write what raters read in place of the question.' }
  if (expect.length > 1) yield { path: ['expect'], message: 'An attention check expects one answer.' }
  const criterion = criteria.find(({ name }) => name === expect[0]?.criterion)
  if (!criterion) return
  if (criterion.onlyIf)
    yield { path: ['expect', 0, 'criterion'], message: `${criterion.label} is not put to every rater. Choose another.` }
  if (style === 'instruction') {
    if (criterion.kind === 'comparison' && expect[0].place !== 'tied' && question && !question.includes(LETTER))
      yield { path: ['question'], message: `Outputs are shuffled, so write ${LETTER} where you name the version.` }
  } else if (!takesNonsense(criterion)) {
    yield { path: ['style'], message: 'A nonsense item needs a scale of buttons, or a choice of one label.' }
  } else if (criterion.kind === 'scale') {
    const [middle, { min = criterion.min, max = criterion.max }] = [(criterion.min + criterion.max) / 2, expect[0]]
    if (!(min === criterion.min && max >= Math.floor(middle)) && !(max === criterion.max && min <= Math.ceil(middle)))
      yield {
        path: ['expect', 0, 'min'],
        message: 'Accept every answer on the right side of the scale, up to its middle.',
      }
  }
}
