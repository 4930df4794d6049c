import type { RatedCriterion } from '../ratings/criterion'

/** What a criterion is about, such as `meaning`. An imported one says so only by its name. */
export function measureOf(
  { label, measures }: Pick<RatedCriterion, 'label' | 'measures'>,
  name: string,
): string | undefined {
  if (measures) return measures
  if (/divers|differen|novel|^ld\b/i.test(`${name} ${label}`)) return 'diversity'
  return /meaning|relevan|adequa|similar|faithful|^cs\b/i.test(`${name} ${label}`) ? 'meaning' : undefined
}
