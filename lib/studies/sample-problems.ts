import { counted } from '@/core/counted'
import { ParaPanelError } from '@/core/error'
import type { Problem } from '@/core/questions/kind'
import { placeholdersIn } from '@/core/questions/placeholders'
import { screenTypes } from '@/core/questions/question'
import { screenSize } from './choose-comparisons'
import type { Design } from './design'
import type { LoadedSample, SampledSource } from './load-sample'
import { unitsOf, type PlannedUnit } from './planned-units'
import { wordsFor } from './show-screen'

const MOST_COMPARISONS = 1_000_000
/** The work of choosing a source's screens grows with the fourth power of its outputs. */
const MOST_COMPARED = 100

function* columnProblems(design: Design, sources: SampledSource[]): Generator<Problem> {
  const named = design.criteria.some(({ question }) => placeholdersIn(question).length > 0)
  if (!named && !design.context?.length) return
  const groups = sources.map(unitsOf)
  const units = groups.flat()
  const known = new Set(units.flatMap(({ columns }) => Object.keys(columns ?? {})))
  const missing = (column: string): string =>
    `The sampled texts have no column “${column}”. ${known.size > 0 ? `They have: ${[...known].slice(0, 20).join(', ')}.` : 'They have no extra columns.'}`

  for (const [index, { kind, label, question }] of design.criteria.entries()) {
    const path = ['criteria', index, 'question']
    for (const column of placeholdersIn(question)) {
      const wordsOf = (unit: PlannedUnit): string | undefined => wordsFor(design, unit, column)
      const empty = units.filter((unit) => !wordsOf(unit))
      const start = `The question of ${label} has the placeholder {${column}}.`
      if (!known.has(column)) {
        yield { path, message: `${start} ${missing(column)} For plain brackets, use round ones.` }
      } else if (empty.length > 0) {
        const where = `${counted(empty.length, 'sampled text')}, such as item “${empty[0].item}”`
        yield { path, message: `${start} That column is empty for ${where}. Fill it in, or filter the sample by it.` }
      } else if (kind === 'comparison' && groups.some((group) => new Set(group.map(wordsOf)).size > 1)) {
        yield { path, message: `${start} A comparison needs a column that is the same for all outputs of a source.` }
      }
    }
  }
  for (const [index, { column }] of (design.context ?? []).entries()) {
    if (!known.has(column)) yield { path: ['context', index, 'column'], message: missing(column) }
  }
}

function* comparisonProblems(design: Design, sources: SampledSource[]): Generator<Problem> {
  const forms = screenTypes(design.criteria).flatMap(({ form }) => form ?? [])
  if (forms.length === 0) return
  const { baseline, screensPerSource = Infinity } = design.comparisons ?? {}
  const having = sources.filter(
    ({ outputs }) => baseline === undefined || outputs.some(({ systems }) => systems.includes(baseline)),
  )
  const widths = having.map(({ outputs }) => outputs.length)
  const pairsAmong = (width: number): number => (baseline === undefined ? (width * (width - 1)) / 2 : width - 1)
  const screens = forms
    .flatMap((form) =>
      widths.map((width) => Math.min(screensPerSource, pairsAmong(width) / pairsAmong(screenSize(design, form)))),
    )
    .reduce((a, b) => a + b, 0)
  const path = ['sample', 'systems']
  if (having.length === 0) {
    yield { path: ['comparisons', 'baseline'], message: `The sample has no output of the baseline “${baseline}”.` }
  } else if (screens === 0) {
    yield { path, message: 'There is nothing to compare: no sampled source has two different outputs.' }
  } else if (widths.some((width) => width > MOST_COMPARED)) {
    yield { path, message: `A comparison can take up to ${MOST_COMPARED} systems. Choose fewer.` }
  } else if (screens > MOST_COMPARISONS) {
    const message = 'The comparisons would need over a million screens. Limit the screens per source, or sample less.'
    yield { path: ['comparisons', 'screensPerSource'], message }
  }
}

export const emptySample = ({ follows }: Design): string =>
  follows?.sources === 'new'
    ? 'The sample is empty: the earlier studies have used every source that passes the filters, or none does.'
    : 'The sample is empty: no output of the chosen systems passes the filters.'

/** Why a valid design cannot be asked about these texts. An empty sample is a problem of its own. */
export function sampleProblems(design: Design, { sources }: Pick<LoadedSample, 'sources'>): Problem[] {
  if (sources.length === 0) return []
  const problems = [...columnProblems(design, sources), ...comparisonProblems(design, sources)]
  if (design.showReferences && !sources.some(({ outputs }) => outputs[0].references)) {
    const message = 'The design shows references, but the sampled sources have none.'
    problems.push({ path: ['showReferences'], message })
  }
  return problems
}

export function refuseSampleProblems(design: Design, sample: Pick<LoadedSample, 'sources'>): void {
  const fields = sampleProblems(design, sample).map(({ path, message }) => ({
    path: ['design', ...path].join('.'),
    message,
  }))
  if (fields.length > 0) throw new ParaPanelError('invalid', fields[0].message, fields)
}
