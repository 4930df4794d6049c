import { createHash } from 'node:crypto'
import type { ModelIdentity } from './models/models'
import { splitRevision } from './models/revision'

export type SignatureValue = string | number | boolean | ModelIdentity | undefined

const LONGEST_PLAIN_VALUE = 100

/** A model that was asked for at a revision is cited as it was when that revision was the newest. */
function formatModel({ id, revision }: ModelIdentity): string {
  const asked = splitRevision(id)
  const name = asked.revision && revision.startsWith(asked.revision) ? asked.repository : id
  return `${name.replaceAll('|', '%7C')}@${revision.slice(0, 12)}`
}

function formatValue(value: Exclude<SignatureValue, undefined>): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no'
  if (typeof value === 'number') return String(value)
  if (typeof value === 'object') return formatModel(value)
  if (value.length <= LONGEST_PLAIN_VALUE && !/[|\p{Cc}]/u.test(value)) return value
  return `#${createHash('sha256').update(value).digest('hex').slice(0, 12)}`
}

/**
 * One line that says how a result was made, in sacreBLEU's style: `self-bleu|v:1|case:mixed|tok:13a`.
 * Fields are sorted and undefined ones left out. A long text, such as a prompt, appears as its digest.
 * Raise `version` whenever the same input would give another result, since signatures are cache keys.
 */
export function formatSignature(name: string, version: number, fields: Record<string, SignatureValue> = {}): string {
  const parts = Object.keys(fields)
    .sort()
    .flatMap((key) => (fields[key] === undefined ? [] : [`${key}:${formatValue(fields[key])}`]))
  return [name, `v:${version}`, ...parts].join('|')
}
