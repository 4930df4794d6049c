import type { ExpectedAnswer } from '@/core/questions/expected'
import type { Criterion } from '@/core/questions/question'
import { isSlider, type ScaleQuestion } from '@/core/questions/scale'
import { PLACEHOLDER, plainForm, type EntryName } from '@/core/words/entries'
import { entriesOf } from '@/core/words/translation'
import type { Design, Expectation } from './design'

interface Instruction {
  entry: EntryName
  values?: Record<string, string | number>
  expected: ExpectedAnswer
}

/** A hand on a slider misses its aim by up to this share of the scale. */
const SLIP = 0.05

/** Points near the bad end, which someone who has not read the question is least likely to give a real output. */
function scaleInstruction(scale: ScaleQuestion, random: () => number): Instruction {
  const { min, max, lowerIsBetter, labels } = scale
  const fromBadEnd = (steps: number): number => (lowerIsBetter ? max - steps : min + steps)
  if (!isSlider(scale)) {
    const point = fromBadEnd(max - min >= 3 && random() < 0.5 ? 1 : 0)
    return { entry: 'checks.choose', values: { answer: labels[point] }, expected: { min: point, max: point } }
  }
  const value = fromBadEnd(Math.round((max - min) * (0.1 + 0.2 * random())))
  const slip = scale.decimals ? (max - min) * SLIP : Math.round((max - min) * SLIP)
  return {
    entry: 'checks.slide',
    values: { value },
    expected: { min: Math.max(min, value - slip), max: Math.min(max, value + slip) },
  }
}

/** The longest word that stands in the text only once. */
function plainWordOf(text: string): string | undefined {
  const words = [...new Intl.Segmenter('en', { granularity: 'word' }).segment(text.slice(0, 500))]
  return words
    .filter(
      ({ isWordLike, segment, index }) =>
        isWordLike && text.indexOf(segment) === index && text.lastIndexOf(segment) === index,
    )
    .map(({ segment }) => segment)
    .sort((a, b) => b.length - a.length)[0]
}

function instructionFor(criterion: Criterion, output: string, random: () => number): Instruction | undefined {
  switch (criterion.kind) {
    case 'scale':
      return scaleInstruction(criterion, random)
    case 'category': {
      const answer = criterion.checkLabel ?? criterion.choices[Math.floor(random() * criterion.choices.length)].label
      return { entry: 'checks.choose', values: { answer }, expected: { labels: [answer] } }
    }
    case 'comparison':
      return { entry: 'checks.prefer', expected: { place: 'best' } }
    case 'spans': {
      const word = plainWordOf(output)
      return word === undefined
        ? undefined
        : { entry: 'checks.mark', values: { word }, expected: { errors: true, words: word } }
    }
    case 'text': {
      // A number can be typed on any keyboard, whatever the language.
      const number = String(100 + Math.floor(900 * random()))
      if (!criterion.correction) return { entry: 'checks.write', values: { number }, expected: { words: number } }
      return { entry: 'checks.append', values: { number }, expected: { words: number, changed: true } }
    }
  }
}

/** An instruction check on a real output, in the raters' language. Undefined if the output does not allow one. */
export function instruct(
  design: Design,
  criterion: Criterion,
  output: string,
  random: () => number,
): Expectation | undefined {
  const instruction = instructionFor(criterion, output, random)
  if (!instruction) return undefined
  const { entry, values = {}, expected } = instruction
  const words = plainForm(entriesOf(design)[entry])
  // An output's letter is known only when the screen is shown.
  const question = words.replace(PLACEHOLDER, (whole, name: string) => String(values[name] ?? whole))
  return { style: 'instruction', question, expect: [{ criterion: criterion.name, ...expected }], feedback: '' }
}
