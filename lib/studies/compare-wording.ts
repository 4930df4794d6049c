import { z } from 'zod'
import { breathing } from '@/core/breathe'
import type { Criterion, Expected } from '@/core/questions/question'
import { wordedPoints } from '@/core/questions/scale'
import type { Design, KnownScreen } from './design'
import { diffWords, pieceSchema } from './diff-words'

export const wordingChangeSchema = z
  .object({
    part: z.string().describe('Such as “Guidelines” or “Fluency: question”.'),
    criterion: z.string().optional().describe('The name of the criterion that it belongs to.'),
    change: z.enum(['added', 'removed', 'changed']),
    pieces: z.array(pieceSchema),
  })
  .meta({ id: 'WordingChange' })
export type WordingChange = z.output<typeof wordingChangeSchema>

type Line = string | false | undefined
const lines = (...all: Line[]): string => all.filter(Boolean).join('\n')

function expectedInWords({ criterion, min, max, labels, place, errors, words, changed }: Expected): string {
  const parts = [
    min !== undefined && `${min} to ${max}`,
    labels?.join(' or '),
    place,
    errors !== undefined && (errors ? 'an error' : 'no error'),
    words && `“${words}”`,
    changed !== undefined && (changed ? 'changed' : 'unchanged'),
  ]
  return `${criterion}: ${parts.filter(Boolean).join(', ')}`
}

const FORMS = { pair: 'A against B', 'best-worst': 'The best and the worst', ranking: 'A ranking' }

/** What a rater can answer, a line for each point, label or setting. */
function answersOf(criterion: Criterion): Line[] {
  switch (criterion.kind) {
    case 'scale':
      return [
        `A scale from ${criterion.min} to ${criterion.max}`,
        ...wordedPoints(criterion).map((point) => `${point} = ${criterion.labels[point]}`),
        Boolean(criterion.decimals) && `Decimal places: ${criterion.decimals}`,
        criterion.lowerIsBetter && 'Lower is better',
      ]
    case 'category':
      return [
        criterion.several ? 'One or more labels' : 'One label',
        ...criterion.choices.map(({ label, hint }) => (hint ? `${label} (${hint})` : label)),
      ]
    case 'comparison':
      return [`${FORMS[criterion.form]}, ${criterion.ties ? 'with' : 'without'} ties`]
    case 'spans':
      return [
        `Errors are marked in the output${criterion.omissions ? ', and omissions in the source' : ''}`,
        ...criterion.severities.map(({ label, weight }) => `${label} (weight ${weight})`),
        ...criterion.categories,
      ]
    case 'text':
      return [
        `${criterion.correction ? 'A correction' : 'A free answer'}, ${criterion.required ? 'required' : 'optional'}`,
      ]
  }
}

const criterionParts = (criterion: Criterion): Record<string, string> => ({
  label: criterion.label,
  question: criterion.question,
  answers: lines(...answersOf(criterion)),
  asked: lines(
    `${criterion.showsSource ? 'With' : 'Without'} the source`,
    criterion.onlyIf && `Only after ${expectedInWords(criterion.onlyIf)}`,
  ),
})

const practiceInWords = ({ source, output, others, expect, feedback }: KnownScreen): string =>
  lines(
    source && `Source: ${source}`,
    ...[output, ...others].map((text) => `Output: ${text}`),
    ...expect.map((expected) => `Expected for ${expectedInWords(expected)}`),
    feedback && `Feedback: ${feedback}`,
  )

const screensInWords = (design: Design): string =>
  lines(
    design.layout === 'single' ? 'One output at a time' : 'All outputs of a source side by side',
    design.highlightDifferences && 'Differences from the source are highlighted',
    design.showReferences &&
      `References are shown ${design.showReferences === 'always' ? 'always' : 'with the source'}`,
    ...(design.context ?? []).map(({ column, label = column }) => `Context: ${label}`),
    ...(design.wording ?? []).map(({ column, value, words }) => `${column} “${value}” reads “${words}”`),
    `Language of the pages: ${design.language}`,
  )

/** Pairs each entry of a later list with the earlier one that the first fitting rule gives it. Earlier ones left over come last. */
function paired<Entry>(
  before: Entry[],
  after: Entry[],
  rules: ((a: Entry, b: Entry) => boolean)[],
): { before?: Entry; after?: Entry }[] {
  const unpaired = new Set(before)
  const pairs = after.map((entry): { before?: Entry; after: Entry } => ({ after: entry }))
  for (const rule of rules) {
    for (const pair of pairs) {
      pair.before ??= [...unpaired].find((entry) => rule(entry, pair.after))
      if (pair.before) unpaired.delete(pair.before)
    }
  }
  return [...pairs, ...[...unpaired].map((entry) => ({ before: entry }))]
}

/** A criterion that was renamed is still known by its label or its question. */
export const pairCriteria = (before: Design, after: Design): { before?: Criterion; after?: Criterion }[] =>
  paired(
    before.criteria,
    after.criteria,
    (['name', 'label', 'question'] as const).map((field) => (a, b) => a[field] === b[field]),
  )

type Part = [about: Pick<WordingChange, 'part' | 'criterion'>, before: string, after: string]

function* partsOf(before: Design, after: Design): Generator<Part> {
  const both = (part: string, read: (design: Design) => string): Part => [{ part }, read(before), read(after)]
  yield both('Title', ({ title }) => title)
  yield both('Guidelines', ({ guidelines }) => guidelines)
  for (const pair of pairCriteria(before, after)) {
    const { name: criterion, label } = (pair.after ?? pair.before)!
    const [old, now] = [pair.before, pair.after].map((each) => each && criterionParts(each))
    const whole = (parts = {}): string => lines(...Object.values<string>(parts).slice(1))
    if (!old || !now) yield [{ part: label, criterion }, whole(old), whole(now)]
    else for (const part of Object.keys(now)) yield [{ part: `${label}: ${part}`, criterion }, old[part], now[part]]
  }
  yield both('Screens', screensInWords)
  const sameTexts = (a: KnownScreen, b: KnownScreen) => a.source === b.source && a.output === b.output
  const sameSource = (a: KnownScreen, b: KnownScreen) => a.source !== '' && a.source === b.source
  for (const pair of paired(before.practice, after.practice, [sameTexts, sameSource])) {
    const number = 1 + (pair.after ? after.practice.indexOf(pair.after) : before.practice.indexOf(pair.before!))
    const [old, now] = [pair.before, pair.after].map((screen) => (screen ? practiceInWords(screen) : ''))
    yield [{ part: `Practice screen ${number}` }, old, now]
  }
  yield both('Consent', ({ consent }) => consent)
  yield both('Questionnaire', ({ questionnaire }) =>
    lines(...questionnaire.map(({ question, options }) => [question, options.join(' / ')].join(' ').trim())),
  )
}

/** What raters read differently in the later of two designs. */
export async function compareWording(before: Design, after: Design): Promise<WordingChange[]> {
  const changes: WordingChange[] = []
  for await (const [about, ...texts] of breathing(partsOf(before, after))) {
    const [old, now] = texts.map((text) => text.replace(/\r\n?/g, '\n'))
    if (old === now) continue
    changes.push({ ...about, change: !old ? 'added' : !now ? 'removed' : 'changed', pieces: diffWords(old, now) })
  }
  return changes
}
