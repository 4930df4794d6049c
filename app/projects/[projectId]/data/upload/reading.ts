import type { DataPreview } from '@/lib/corpora/preview-file'
import type { ContentKind, Reading as Choices } from '@/lib/corpora/upload-fields'

/** What the user has said about how to read the file. */
export type Reading = Partial<Choices> & { kind?: ContentKind; lowerIsBetter?: string[] }

type Other = DataPreview['others'][number]

/** What a user can make of a column that has no role. `lower` is a score that is better when lower. */
export type Use = Other['use'] | 'lower'

export const isReferenceRole = (role: string): boolean => role.startsWith('reference')

export const usedAs = ({ use, at }: Other, { headers }: DataPreview, { lowerIsBetter = [] }: Reading): Use =>
  use === 'score' && lowerIsBetter.includes(headers[at]) ? 'lower' : use

/** The reading in which some columns, by their places, have another use. */
export function withUses(reading: Reading, preview: DataPreview, changes: Map<number, Use>): Reading {
  const { headers, others } = preview
  // Two columns may have one header.
  const nameAt = (at: number) =>
    headers.indexOf(headers[at]) === headers.lastIndexOf(headers[at]) ? headers[at] : `#${at + 1}`
  const having = (...uses: Use[]) =>
    others
      .filter((other) => uses.includes(changes.get(other.at) ?? usedAs(other, preview, reading)))
      .map(({ at }) => nameAt(at))
  const [scores, lowerIsBetter, omit, references] = [
    having('score', 'lower'),
    having('lower'),
    having('omitted'),
    having('reference'),
  ]
  const chosen = { ...reading, kind: preview.kind, scores, lowerIsBetter, omit }
  if (!others.some(({ at, use }) => changes.has(at) && [use, changes.get(at)].includes('reference'))) return chosen
  const roles = Object.entries(reading.columns ?? {}).filter(([role]) => !isReferenceRole(role))
  const named = references.map((header, at) => [`reference${at + 1}`, header])
  return { ...chosen, columns: Object.fromEntries([...roles, ['reference', ''], ...named]) }
}

/** Columns of decimals beside outputs are most likely scores. Whole numbers may as well be years or labels. */
export function withProposedScores(reading: Reading, preview: DataPreview): Reading | undefined {
  if (reading.scores || preview.kind !== 'pairs' || !preview.mapped) return undefined
  const proposed = preview.others.filter(({ use, numbers }) => use === 'column' && numbers === 'decimal')
  return proposed.length > 0
    ? withUses(reading, preview, new Map(proposed.slice(0, 50).map(({ at }) => [at, 'score'])))
    : undefined
}

/** A table for an existing data set that has items, but no texts, most likely holds references or scores. */
export function asAddition(reading: Reading, { mapped, mapping, others }: DataPreview): Reading | undefined {
  if (reading.kind || mapped || !mapping.item || mapping.source) return undefined
  if (others.some(({ use }) => use === 'reference')) return { ...reading, kind: 'references' }
  return others.some(({ numbers }) => numbers) ? { ...reading, kind: 'scores' } : undefined
}

/** The reading in which a column has a role, and so no other. */
export function withRole(reading: Reading, role: string, header: string): Reading {
  const others = Object.entries(reading.columns ?? {}).filter(([, other]) => !other || other !== header)
  const without = (headers?: string[]) => headers?.filter((other) => other !== header)
  const { scores, lowerIsBetter, omit } = reading
  const columns = { ...Object.fromEntries(others), [role]: header }
  return { ...reading, columns, scores: without(scores), lowerIsBetter: without(lowerIsBetter), omit: without(omit) }
}
