import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { nameField, storableText } from '@/core/fields'
import { SEARCH_RULE, searchPatterns } from '@/core/search-patterns'
import { Prisma } from '../db/client'
import { columnOfOutput } from './dataset-columns'
import type { DatasetMetric } from './dataset-metrics'
import { scoreOfOutput } from './shown-scores'

const NUMBER = String.raw`-?(?:\d*\.)?\d+(?:e-?\d+)?`
const RANGE = new RegExp(String.raw`^([^:]+):(${NUMBER})?\.\.(${NUMBER})?$`)

export const pairFilterFields = {
  system: z.array(storableText(1000)).max(100).default([]).describe('Only these systems.'),
  item: storableText(1000).optional().describe('Only this item.'),
  flag: z.enum(['copy', 'empty', 'none']).optional().describe('Only copies, only empty outputs, or neither.'),
  search: storableText(200).optional().describe(SEARCH_RULE),
  range: z
    .array(nameField.regex(RANGE, 'Write a range as METRIC:MIN..MAX. Either end may be left out.'))
    .max(50)
    .default([])
    .describe('Score ranges, ends included, such as `self-bleu:..60` or `cosine:0.8..0.95`.'),
  column: z
    .array(storableText(1000).includes('=', 'Write it as COLUMN=VALUE.'))
    .max(50)
    .default([])
    .describe(
      'Values of extra columns, such as `domain=news`. Of several values for one column, any may hold. `domain=` finds empty cells.',
    ),
}

export type PairFilter = z.output<z.ZodObject<typeof pairFilterFields>>

export function metricNamed(metrics: DatasetMetric[], name: string): DatasetMetric {
  const metric = metrics.find((candidate) => candidate.name === name)
  if (!metric) throw new ParaPanelError('invalid', `This data set has not been scored with "${name}".`)
  return metric
}

/** A name may hold an equals sign itself, so the filter is compared with the names that there are. */
function columnNamed(names: string[], filter: string): string {
  const name = names.toSorted((a, b) => b.length - a.length).find((one) => filter.startsWith(`${one}=`))
  if (name === undefined) throw new ParaPanelError('invalid', `This data set has no column "${filter.split('=')[0]}".`)
  return name
}

/** Filters such as `domain=news`, gathered by column. `names` are the data set's columns. */
export function readColumnFilters(filters: string[], names: string[]): { column: string; values: string[] }[] {
  const named = filters.map((text) => columnNamed(names, text))
  return [...new Set(named)].map((column) => ({
    column,
    values: filters.filter((_, at) => named[at] === column).map((text) => text.slice(column.length + 1)),
  }))
}

/** A condition on the output `o` and its system `s`, for `scanOutputs`, which itself sees to the item. */
export function pairCondition(
  filter: Omit<PairFilter, 'item' | 'column'> & { column?: string[] },
  metrics: DatasetMetric[],
  columnNames: string[] = [],
): Prisma.Sql {
  const { system, flag, search, range, column = [] } = filter
  const conditions = [Prisma.sql`true`]
  if (system.length > 0) conditions.push(Prisma.sql`s.name = ANY(${system}::text[])`)
  if (flag) conditions.push(Prisma.sql`coalesce(o.flag, 'none') = ${flag}`)
  for (const text of range) {
    const [, name, min = '-Infinity', max = 'Infinity'] = RANGE.exec(text) as RegExpExecArray
    conditions.push(Prisma.sql`${scoreOfOutput(metricNamed(metrics, name))}
      BETWEEN ${String(Number(min))}::float8 AND ${String(Number(max))}::float8`)
  }
  for (const { column: name, values } of readColumnFilters(column, columnNames)) {
    conditions.push(Prisma.sql`coalesce(${columnOfOutput(name)}, '') = ANY(${values}::text[])`)
  }
  const terms = searchPatterns(search).map((pattern) => Prisma.sql`bool_or(t.body ~ ${pattern})`)
  if (terms.length > 0) {
    conditions.push(Prisma.sql`(
      SELECT ${Prisma.join(terms, ' AND ')} FROM "Pair" p,
        LATERAL (SELECT body FROM "Text" WHERE id IN (p."sourceTextId", p."outputTextId") OFFSET 0) t
      WHERE p.id = o."pairId")`)
  }
  return Prisma.join(conditions, ' AND ')
}
