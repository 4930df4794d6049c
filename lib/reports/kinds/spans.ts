import type { Breakdown, Errors } from '../../analysis/kind-reports'
import type { ScaleReport } from '../../analysis/report'
import { estimate, listOf } from '../../stats/format'
import { estimated, figure, headed, whole, type Table } from '../table'
import { inPercent, markWords, partName, readNominal } from '../words/kinds'
import type { KindWriter } from './kind-writer'

export type SpansReport = ScaleReport & { errors: Errors }

/** More would not fit across a page. The lightest are added up. */
const MOST_PARTS = 8

/** The heaviest parts, and the others as one. */
export function heaviest(parts: Breakdown, most: number): (Breakdown[number] & { isRest?: boolean })[] {
  if (parts.length <= most) return parts
  const rest = parts.slice(most - 1)
  const sum = (of: (part: Breakdown[number]) => number) => rest.reduce((total, part) => total + of(part), 0)
  const systems = parts[0].systems.map(({ system }, at) => ({
    system,
    marks: sum((part) => part.systems[at].marks),
    penalty: sum((part) => part.systems[at].penalty),
  }))
  return [
    ...parts.slice(0, most - 1),
    { name: `${rest.length} others`, marks: sum(({ marks }) => marks), systems, isRest: true },
  ]
}

function partColumns(parts: Breakdown) {
  const shown = heaviest(parts, MOST_PARTS)
  return {
    headers: shown.map(({ name }) => partName(name)),
    cells: (system: number) => shown.map(({ systems }) => figure(systems[system].penalty)),
    marks: shown.map(({ marks }) => whole(marks)),
  }
}

function errorTables({ label, errors }: SpansReport): Table[] {
  if (errors.marks === 0) return []
  const [severities, categories] = [errors.severities, errors.categories].map(partColumns)
  const intervals = ', with a 95% interval over sources'
  const bySeverity: Table = {
    title: `Severities: ${label}`,
    caption: `The penalty per text that each severity adds, as rated, and the percentage of answers without any penalty${intervals}.`,
    explains: { intervals },
    columns: headed('System', ...severities.headers, 'Free of errors (%)'),
    rows: errors.errorFree.map(({ system, share }, at) => [
      system,
      ...severities.cells(at),
      estimated(inPercent(share), 1),
    ]),
    footer: [['Marks', ...severities.marks, '']],
  }
  const byCategory: Table = {
    title: `Kinds of error: ${label}`,
    caption: 'The penalty per text that each category adds, as rated. Lower is better.',
    columns: headed('System', ...categories.headers),
    rows: errors.errorFree.map(({ system }, at) => [system, ...categories.cells(at)]),
    footer: [['Marks', ...categories.marks]],
  }
  return errors.categories.some(({ name }) => name) ? [bySeverity, byCategory] : [bySeverity]
}

const marksTable = (criteria: SpansReport[]): Table => ({
  title: 'Agreement on marks',
  caption: `With 95% intervals over sources; n is the number of texts with two ratings or more. ${markWords.overlap.method}`,
  columns: headed('Criterion', 'Coefficient', 'Name', 'Value', 'n', 'Reading'),
  rows: criteria.flatMap(({ label, errors: { agreement } }) =>
    (['alpha', 'overlap'] as const).map((name) => [
      ...[label, markWords[name].label, `characters-${name}`, estimated(agreement[name]), whole(agreement[name].n)],
      name === 'alpha' ? readNominal('alpha-nominal', agreement.alpha) : '',
    ]),
  ),
})

function weightsInWords({ weights }: Errors): string {
  const each = weights.map(({ severity, weights: used }) => {
    const amount = used.length > 2 ? `${used[0]} to ${used.at(-1)}` : used.join(' or ')
    return `${amount} for ${severity ? `“${severity}”` : 'a mark without a severity'}`
  })
  return each.length > 0 ? `, weighing ${listOf(each)}` : ''
}

export const spansWriter: KindWriter<SpansReport> = {
  tables: { human: (criteria) => criteria.flatMap(errorTables), agreement: (criteria) => [marksTable(criteria)] },
  task: ({ errors }) => `error spans${weightsInWords(errors)}`,
  methods: (criteria) => [
    'For error spans, a rating is the sum of the weights of a rater’s marks in a text, as in MQM (Freitag et al. 2021), so that lower is better.',
    ...criteria.map(
      ({ label, errors: { agreement } }) =>
        agreement.overlap.value !== null &&
        `For ${label}, Krippendorff’s alpha on the marked characters was ${estimate(agreement.alpha)}, and the overlap of two raters’ marks was ${estimate(agreement.overlap)}.`,
    ),
  ],
}
