import { metrics } from '@/inference/metrics/list'

/** The columns that every export of pairs has. */
export const pairHeaders = ['item', 'system', 'source', 'output', 'flag']

export const isBuiltIn = (name: string): boolean => metrics.some((metric) => metric.name === name)

/** A study's design names a score in at most so many characters. */
const LONGEST = 60

/**
 * What an uploaded column of scores is called in a data set. The name stands in filters such as `name:1..5` and
 * `sort=-name`, and must not pass for a score that ParaPanel has computed.
 */
export function ownScoreName(header: string): string {
  const name =
    header
      .replace(/[:=]|\.{2,}/g, '_')
      .replace(/^[-_\s]+/, '')
      .slice(0, LONGEST)
      .toWellFormed()
      .trim() || 'score'
  return isBuiltIn(name) || pairHeaders.includes(name) || name in Object.prototype ? `${name}-own` : name
}
