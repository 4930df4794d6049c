import type { Assistance, Rounds } from '../../analysis/assisted-report'
import type { ScaleResults } from '../../analysis/report'
import { count, listOf, plural } from '../../stats/format'

/** A smaller gain is within the error of measuring it. */
const LEAST_GAIN = 1.03

/** Three digits are as many as the estimate is good for. */
const roughly = (ratings: number) => count(Number(ratings.toPrecision(3)))

export const gains = ({ ratings, worth }: Assistance['criteria'][number]): boolean => worth >= LEAST_GAIN * ratings

/** "as precise as 1,140 ratings; you collected 600". A paper says "we". */
export const worthOf = (criterion: Assistance['criteria'][number], who: 'you' | 'we' = 'you'): string =>
  gains(criterion)
    ? `as precise as ${roughly(criterion.worth)} ratings; ${who} collected ${count(criterion.ratings)}`
    : `no more precise than ${who === 'you' ? 'your' : 'our'} ${plural(criterion.ratings, 'rating')} alone`

/** What the estimates rest on, to follow "together with". */
export const poolOf = ({ scores, pool }: Assistance, most = 4): string =>
  `${listOf(
    scores.map(({ label }) => label),
    most,
  )} for ${plural(pool.outputs, 'output')} of ${plural(pool.sources, 'source')}`

export const EARLIER_LOOKS =
  'The study ran in rounds. Only the outcomes of the rounds allow for the earlier looks; other tests and intervals do not.'

/** Where a study in rounds stands, and what the rest would cost. */
export function roundsState({
  finished,
  planned,
  comparisons,
  allSettled,
  remainingRatings,
  savedRatings,
  plannedRatings,
}: Rounds): string {
  const settled = comparisons.filter(({ settledIn }) => settledIn !== null).length
  const state =
    finished === 0
      ? `The first of ${planned} rounds is not finished, so nothing is settled yet.`
      : `After ${finished} of ${planned} rounds, ${count(settled)} of ${plural(comparisons.length, 'comparison')} ${settled === 1 ? 'is' : 'are'} settled.`
  return [
    state,
    remainingRatings > 0 && `The remaining rounds take up to ${plural(remainingRatings, 'rating')} per criterion.`,
    finished === planned &&
      !allSettled &&
      'The others showed no clear difference, which does not prove that there is none.',
    savedRatings > 0 &&
      `That saves ${count(savedRatings)} of the ${count(plannedRatings)} ratings planned per criterion.`,
  ]
    .filter(Boolean)
    .join(' ')
}

export const outcomeOf = (
  { settledIn, better }: Rounds['comparisons'][number],
  { finished, planned }: Rounds,
): string =>
  settledIn !== null ? `${better} is better (round ${settledIn})` : finished < planned ? 'open' : 'no clear difference'

function assistanceMethods(assistance: Assistance): (string | false)[] {
  const { named, doubtful, criteria } = assistance
  const worth = criteria
    .filter(gains)
    .map(({ label, ratings, worth }) => `${roughly(worth)} ratings in place of ${count(ratings)} for ${label}`)
  return [
    `Beside the plain estimates we report prediction-powered ones (PPI++; Angelopoulos, Duchi and Zrnic, 2023), from the ratings together with ${poolOf(assistance, Infinity)}.`,
    named === 'before-launch' && 'These scores were named before the study was launched.',
    named === 'later' && 'These scores were chosen after the study was launched.',
    'Ratings were predicted from the scores by ridge regression, cross-fitted in ten folds of sources (Zrnic and Candès, 2024), and the intervals are Student’s, with standard errors clustered by source.',
    worth.length > 0 &&
      `For the same precision, the plain ${criteria[0].of} would have needed about ${listOf(worth, Infinity)}.`,
    doubtful && 'The rated texts differed from the scored ones by more than random sampling explains.',
  ]
}

function roundsMethods({ label, planned, finished, comparisons, dropped }: Rounds): (string | false)[] {
  const settled = comparisons.filter(({ settledIn }) => settledIn !== null)
  const left = dropped.map(
    ({ system, after, sources }) => `${system} after round ${after}, on ${plural(sources, 'source')}`,
  )
  return [
    `After each of up to ${planned} planned rounds, we tested ${plural(comparisons.length, 'comparison')} of systems on ${label} by paired t-tests, spending a family-wise error of 5% over the looks in proportion to the square of the data’s share (Lan and DeMets, 1983; Kim and DeMets, 1987), with a sequential Holm procedure (Maurer and Bretz, 2013).`,
    `${finished === planned ? 'In the end' : `After ${plural(finished, 'round')}`}, ${count(settled.length)} of them ${settled.length === 1 ? 'was' : 'were'} settled.`,
    left.length > 0 &&
      `Systems whose comparisons were all settled were not rated further, so their means cover fewer sources: ${left.join('; ')}.`,
    'All other tests and intervals are not corrected for these looks.',
  ]
}

/** Sentences for the methods paragraph, on weights, assisting scores and rounds. */
export function savingMethods({ notices, assistance, rounds }: ScaleResults): (string | false)[] {
  const noticed = (wanted: string) => notices.some(({ kind }) => kind === wanted)
  return [
    noticed('weighted') &&
      'Each source was weighted by the inverse of its chance of being drawn (Hájek, 1971), so the estimates are of the whole data set.',
    noticed('unweighted') && 'The means are not weighted, so they describe the stratified sample and not the data set.',
    ...(assistance ? assistanceMethods(assistance) : []),
    ...(rounds ? roundsMethods(rounds) : []),
  ]
}
