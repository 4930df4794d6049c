import { shuffle } from 'simple-statistics'
import { placeholdersIn } from '@/core/questions/placeholders'
import { screenTypeOf } from '@/core/questions/question'
import { seededRandom } from '@/core/random'
import { plainWords, splitWords } from '@/inference/text/normalize'
import { checkKinds, type CheckKind } from './check-kinds'
import { screenSize } from './choose-comparisons'
import type { Design, KnownScreen } from './design'
import { instruct } from './instruct'
import type { LoadedSample, SampledSource } from './load-sample'
import { textKey } from './text-key'

const PER_KIND = 20
const INSTRUCTIONS_PER_CRITERION = 4
// Below this, words in disorder can still read well, and a careful rater would fail.
const FEWEST_WORDS = 6
const MOST_OVERLAP = 0.35

function overlap(a: string, b: string): number {
  const words = new Set(plainWords(a))
  const others = new Set(plainWords(b))
  return [...others].filter((word) => words.has(word)).length / Math.max(1, others.size)
}

function plantedText(
  plant: CheckKind['plant'],
  { source, outputs }: SampledSource,
  pool: SampledSource[],
  random: () => number,
): string | undefined {
  if (plant === 'copy') return source
  if (plant === 'scrambled') {
    const words = splitWords(outputs[0].output)
    const scrambled = shuffle(words, random)
    const inPlace = scrambled.filter((word, index) => word === words[index]).length
    return words.length >= FEWEST_WORDS && inPlace <= words.length / 2 ? scrambled.join(' ') : undefined
  }
  const [least] = shuffle(
    pool.filter((other) => other.source !== source && other.outputs[0].output !== ''),
    random,
  )
    .slice(0, 5)
    .map((other) => other.outputs[0].output)
    .sort((a, b) => overlap(source, a) - overlap(source, b))
  return least !== undefined && overlap(source, least) <= MOST_OVERLAP ? least : undefined
}

/** Bad texts made from the study's own, from sources outside the sample where there are any. */
function checksOfJudgement(design: Design, { sources, spare }: LoadedSample): KnownScreen[] {
  if (!design.automaticChecks) return []
  const random = seededRandom('checks', design.seed)
  const kinds = checkKinds(design.criteria)
  const pool = [...spare, ...sources].slice(0, PER_KIND * kinds.length)
  const placeholders = design.criteria.flatMap(({ question }) => placeholdersIn(question))
  return pool.flatMap((entry, index) => {
    const { plant, showsSource, form, expect } = kinds[index % kinds.length]
    const output = plantedText(plant, entry, pool, random)
    if (output === undefined) return []
    const [{ references, columns }] = entry.outputs
    if (placeholders.some((column) => !columns?.[column])) return []
    const differing = (some: SampledSource['outputs']): string[] =>
      some.map((other) => other.output).filter((text) => textKey(text) !== textKey(output))
    let others = showsSource && design.layout === 'side-by-side' ? differing(entry.outputs.slice(1)) : []
    if (form !== null) {
      // An empty output may well be worse than the planted one.
      const rivals = shuffle(differing(entry.outputs), random).filter((text) => text !== '')
      others = rivals.slice(0, Math.min(screenSize(design, form), Math.max(2, entry.outputs.length)) - 1)
      if (others.length === 0) return []
    }
    return [{ source: showsSource ? entry.source : '', output, others, expect, feedback: '', references, columns }]
  })
}

/** Real texts, on which one question says what to answer. */
function instructionChecks(design: Design, { sources, spare }: LoadedSample): KnownScreen[] {
  if (!design.instructionChecks) return []
  const random = seededRandom('instructions', design.seed)
  const criteria = design.criteria.filter(({ onlyIf }) => !onlyIf)
  const placeholders = design.criteria.flatMap(({ question }) => placeholdersIn(question))
  const pool = [...spare, ...sources]
    .filter(({ outputs: [{ output, columns }] }) => output !== '' && placeholders.every((column) => columns?.[column]))
    .slice(0, INSTRUCTIONS_PER_CRITERION * criteria.length)
  return pool.flatMap(({ source, outputs: [{ output, references, columns }, ...rest] }, index) => {
    const criterion = criteria[index % criteria.length]
    const { showsSource, form } = screenTypeOf(criterion)
    const shown = form ? screenSize(design, form) - 1 : showsSource && design.layout === 'side-by-side' ? Infinity : 0
    const others = rest.slice(0, shown).map((other) => other.output)
    const expectation = instruct(design, criterion, output, random)
    if (!expectation || (form && others.length === 0)) return []
    return [{ source: showsSource ? source : '', output, others, references, columns, ...expectation }]
  })
}

/** The checks that a launch adds to those that the design spells out. */
export const makeChecks = (design: Design, sample: LoadedSample): KnownScreen[] =>
  design.checkEvery === null ? [] : [...checksOfJudgement(design, sample), ...instructionChecks(design, sample)]
