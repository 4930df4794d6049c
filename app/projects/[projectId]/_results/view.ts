import { z } from 'zod'
import { downloadHref } from '@/app/_ui/call-api'
import type { CriterionReport, ScaleReport, ScaleResults } from '@/lib/analysis/report'
import type { Actor } from '@/lib/projects/actor'
import { analysisOptions, type AnalysisOptions } from '@/lib/ratings/analysis-options'
import type { SubjectInput } from '@/lib/ratings/find-subject'
import type { ExportName } from '@/lib/reports/export-names'
import type { TableRequest } from '@/lib/reports/results-tables'

export const views = {
  overview: 'Overview',
  systems: 'Systems',
  agreement: 'Agreement',
  metrics: 'Metrics',
  texts: 'Texts',
  export: 'Export',
}

export type SearchParams = Record<string, string | string[] | undefined>
export type Query = Record<string, string | undefined>
type Changes = Record<string, string | number | undefined>

export interface DashboardProps {
  actor: Actor
  subject: SubjectInput
  /** The address of the page. */
  page: string
  searchParams: SearchParams
  /** What to call raters on the page, if not by their pseudonyms. Never in a chart, which can be saved and passed on. */
  raterNames?: Record<string, string>
  /** How to get automatic scores, for results that have none. */
  scoring?: { text: string; action?: React.ReactNode }
}

/** What every view of the dashboard is given. */
export interface View<Criterion = ScaleReport> extends DashboardProps {
  report: ScaleResults
  query: Query
  /** The criterion chosen in the address, or else the first that has ratings. */
  criterion: Criterion
  colors: Map<string, string>
  /** For saved charts. */
  note?: string
}

/** A view whose criterion may be of any kind. */
export type AnyView = View<CriterionReport>

/** These parameters may be repeated. A `Query` holds their values on lines of one text. */
const LISTS = ['judge', 'assist']

export const listIn = (value: string | undefined): string[] | undefined => value?.split(/\r?\n/)

/** Chooses no column where a bundle names one. No column has this name, since names are trimmed. */
export const NONE = ' '

export const flatten = (searchParams: SearchParams): Query =>
  Object.fromEntries(
    Object.entries(searchParams).map(([name, value]) => {
      const values = [value].flat()
      return [name, (LISTS.includes(name) ? values.join('\n') : values[0]) || undefined]
    }),
  )

/** The value of a parameter if it is one of the choices, and else the first choice. */
export const chosen = <Choice extends string>(value: string | undefined, choices: readonly Choice[]): Choice =>
  choices.find((choice) => choice === value) ?? choices[0]

export const numberIn = (value: string | undefined): number | undefined =>
  z.coerce
    .number()
    .int()
    .min(-1e9)
    .max(1e9)
    .safeParse(value ?? NaN).data

export const decimalIn = (value: string | undefined): number | undefined =>
  z.coerce.number().safeParse(value ?? NaN).data

/** Only the options that are given, since imported ratings can have their own. A mistyped one sets none. */
const parsed = (given: Partial<Record<keyof AnalysisOptions, unknown>>): Partial<AnalysisOptions> =>
  Object.fromEntries(
    Object.entries(analysisOptions.safeParse(given).data ?? {}).filter(([name]) => given[name as keyof typeof given]),
  )

/** The options that decide the numbers of every tab. */
export const optionsIn = ({ normalize, excluded, seed, resamples, assist }: Query): Partial<AnalysisOptions> =>
  parsed({ normalize, excluded, seed, resamples, assist: listIn(assist) })

/** Those that only add to the results. In the address, `by` sorts the overview, so the column is called `slice`. */
export const furtherOptionsIn = ({ slice, judge, epsilon }: Query): Partial<AnalysisOptions> =>
  parsed({ by: slice && [slice].filter((name) => name !== NONE), judge: listIn(judge), epsilon })

export function withQuery(path: string, query: Changes): string {
  const entries = Object.entries(query).flatMap(([name, value]) =>
    value === undefined
      ? []
      : (LISTS.includes(name) ? listIn(String(value))! : [String(value)]).map((each) => [name, each]),
  )
  return entries.length > 0 ? `${path}?${new URLSearchParams(entries)}` : path
}

/** The parameters that decide the numbers, which every link keeps. */
export const settingsOf = (query: Query): Query =>
  Object.fromEntries(
    ['normalize', 'excluded', 'seed', 'resamples', 'assist', 'slice', 'judge', 'epsilon'].map((name) => [
      name,
      query[name],
    ]),
  )

/** This view, with some parameters changed. */
export const here = ({ page, query }: Pick<View, 'page' | 'query'>, changes: Changes): string =>
  withQuery(page, { ...query, offset: undefined, ...changes })

/** Another view of the same results. */
export const linkTo = (
  { page, query }: Pick<View, 'page' | 'query'>,
  view: keyof typeof views,
  changes: Changes = {},
): string => withQuery(page, { view: view === 'overview' ? undefined : view, ...settingsOf(query), ...changes })

export function exportHref({ subject, query }: AnyView, file: ExportName, table: TableRequest = {}): string {
  const input = { ...optionsIn(query), ...furtherOptionsIn(query), ...table, file }
  return 'studyId' in subject
    ? downloadHref('GET /projects/{projectId}/studies/{studyId}/exports/{file}', { ...input, ...subject })
    : downloadHref('GET /projects/{projectId}/ratings/{ratingSetId}/exports/{file}', { ...input, ...subject })
}

export const raterName = ({ raterNames }: AnyView, rater: string): string =>
  raterNames && Object.hasOwn(raterNames, rater) ? raterNames[rater] : rater
