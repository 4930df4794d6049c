import { ParaPanelError } from '@/core/error'
import { quoted } from '../formats/place'
import { plainName } from '../formats/roles'
import type { Evaluation } from './evaluation'

/** Marks the named scales, and the named columns of a researcher's own scores, as better when lower. */
export function withLowerIsBetter(evaluation: Evaluation, names: string[]): Evaluation {
  const { criteria, metrics } = evaluation
  const same = (a: string, b: string) => a === b || (plainName(a) !== '' && plainName(a) === plainName(b))
  const named = (name: string) => names.some((each) => same(each, name))
  // The penalties of spans are better when lower already, so naming them is no mistake.
  const known = [
    ...criteria.filter(({ kind }) => kind === 'scale' || kind === 'spans'),
    ...metrics.filter(({ signature }) => !signature),
  ].map(({ name }) => name)
  const stray = names.find((name) => !known.some((each) => same(each, name)))
  if (stray !== undefined) {
    const list = known.length > 0 ? ` They are ${known.map(quoted).join(', ')}.` : ''
    throw new ParaPanelError(
      'invalid',
      `${quoted(stray)} cannot be better when lower, since it is none of the scales or own scores.${list}`,
    )
  }
  return {
    ...evaluation,
    criteria: criteria.map((each) =>
      each.kind === 'scale' && named(each.name) ? { ...each, lowerIsBetter: true } : each,
    ),
    metrics: metrics.map((each) =>
      !each.signature && named(each.name) ? { ...each, measures: each.measures ?? 'quality', more: 'lower' } : each,
    ),
  }
}
