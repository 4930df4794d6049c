import { sharedAmong } from '../../studies/allot'
import type { Design } from '../../studies/design'
import { readPlan } from '../../studies/study-plan'
import { listOf, plural } from '../../stats/format'
import type { About } from '../evaluation'

type Sampling = Pick<NonNullable<About['study']>, 'sampling' | 'assist' | 'rounds'>

/** What an analysis must know of how a study's sources were drawn. `weighted` says that its units have chances. */
export function samplingOf(
  { design, plan: stored }: { design: Design; plan: unknown },
  sources: number,
  weighted: boolean,
): Sampling {
  const { sample, rounds, assist } = design
  const plan = readPlan(stored)
  // Release 1 recorded no chances. They were unequal unless the sample took every source.
  const lost = !plan && sample.stratify !== null && sources >= sample.size
  return {
    sampling: weighted ? 'weighted' : lost ? 'unknown' : 'random',
    assist: assist?.length ? assist : undefined,
    rounds: rounds &&
      plan?.rounds && {
        planned: rounds.count,
        finished: plan.rounds.finished,
        criterion: rounds.criterion,
        comparisons: rounds.comparisons?.length ? rounds.comparisons : undefined,
        dropSettled: rounds.dropSettled,
        seats: plan.rounds.seats,
      },
  }
}

function filterInWords({ metric, min, max }: Design['sample']['filters'][number]): string {
  return `${metric} ${[min !== null && `at least ${min}`, max !== null && `at most ${max}`].filter(Boolean).join(' and ') || 'known'}`
}

/** The sentence of a methods section that says which texts were rated, and how often. */
export function samplingInWords({ sample, seed, ratersPerItem, lean }: Design, sources: number): string {
  const { stratify, stratifyBy, where = [] } = sample
  const strata = [stratify && `${stratify.metric} in ${stratify.bins} bins`, stratifyBy]
    .filter(Boolean)
    .join(' and by ')
  const conditions = [
    ...sample.filters.map(filterInWords),
    ...where.map(({ column, values }) => `${column} ${values.map((value) => `“${value}”`).join(' or ')}`),
  ]
  const among = conditions.length > 0 ? `, among outputs with ${listOf(conditions, Infinity)}` : ''
  const drawn =
    sources < sample.size
      ? `every eligible source (${sources})`
      : `a random sample of ${plural(sources, 'source')} (seed ${seed})${strata && `, stratified by ${strata}`}`
  const raters = plural(ratersPerItem, 'rater')
  return lean && lean.share < 1 && ratersPerItem > 1
    ? `The study held ${drawn}${among}. The texts of a random ${Math.round((100 * sharedAmong(sources, lean.share)) / sources)}% of the sources were assigned to ${raters}, and the others to one.`
    : `The study held ${drawn}${among}, and each text was assigned to ${raters}.`
}
