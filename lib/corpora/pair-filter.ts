import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { storableText } from '@/core/fields'
import { Prisma } from '../db/client'
import type { DatasetMetric } from './dataset-metrics'
import { outputOf } from './shown'

const NUMBER = String.raw`-?\d*\.?\d+(?:e-?\d+)?`
const RANGE = new RegExp(String.raw`^([\w-]+):(${NUMBER})?\.\.(${NUMBER})?$`)

export const pairFilterFields = {
  system: z.array(storableText(1000)).max(100).default([]).describe('Only these systems.'),
  item: storableText(1000).optional().describe('Only this item.'),
  flag: z.enum(['copy', 'empty', 'none']).optional().describe('Only copies, only empty outputs, or neither.'),
  search: storableText(200).optional().describe('Words that the source or the output holds, in any case.'),
  range: z
    .array(z.string().regex(RANGE, 'Write a range as METRIC:MIN..MAX. Either end may be left out.'))
    .max(50)
    .default([])
    .describe('Score ranges, ends included, such as `self-bleu:..60` or `cosine:0.8..0.95`.'),
}

export type PairFilter = z.output<z.ZodObject<typeof pairFilterFields>>

export function scorerOf(metrics: DatasetMetric[], name: string): number {
  const metric = metrics.find((candidate) => candidate.name === name)
  if (!metric) throw new ParaPanelError('invalid', `This data set has not been scored with "${name}".`)
  return metric.scorerId
}

/** A condition on the output `o` and its system `s`. */
export function pairCondition(datasetId: string, filter: PairFilter, metrics: DatasetMetric[]): Prisma.Sql {
  const { system, item, flag, search, range } = filter
  const conditions = [outputOf(datasetId)]
  if (system.length > 0) conditions.push(Prisma.sql`s.name = ANY(${system}::text[])`)
  if (flag) conditions.push(Prisma.sql`coalesce(o.flag, 'none') = ${flag}`)
  if (item) {
    conditions.push(
      Prisma.sql`o."sourceId" = (SELECT id FROM "Source" WHERE "datasetId" = ${datasetId} AND item = ${item})`,
    )
  }
  if (search) {
    conditions.push(Prisma.sql`EXISTS (
      SELECT FROM "Pair" p JOIN "Text" t ON t.id IN (p."sourceTextId", p."outputTextId")
      WHERE p.id = o."pairId" AND t.body ~ ${anyCasePattern(search)})`)
  }
  for (const text of range) {
    const [, name, min = '-Infinity', max = 'Infinity'] = RANGE.exec(text) as RegExpExecArray
    conditions.push(Prisma.sql`EXISTS (
      SELECT FROM "Score" WHERE "pairId" = o."pairId" AND "scorerId" = ${scorerOf(metrics, name)}
      AND value BETWEEN ${String(Number(min))}::float8 AND ${String(Number(max))}::float8)`)
  }
  return Prisma.join(conditions, ' AND ')
}

/** Spells out both cases of every letter, since ILIKE knows no Ü on a database with the C locale. */
export function anyCasePattern(words: string): string {
  const either = (char: string) => `(?:${char.toLowerCase()}|${char.toUpperCase()}|${char})`
  return words
    .normalize()
    .replace(/\p{L}|[!-/:-@[-`{-~]/gu, (char) => (/\p{L}/u.test(char) ? either(char) : `\\${char}`))
}
