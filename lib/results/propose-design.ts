import { z } from 'zod'
import { detectableDifference } from '../stats/detectable-difference'
import type { Design } from '../studies/design'
import { LEAN_SHARE } from '../studies/saving-fields'
import type { PlanBasis } from './plan-basis'

// Pure, so that the browser can try budgets without asking the server.

const amount = z.coerce.number().positive('Use a number above 0.').max(1e9).optional()

export const goalFields = {
  ratings: amount.describe('A budget of ratings, over all criteria. Give at most one budget, or a difference.'),
  hours: amount.describe('A budget of rating time, for all raters together.'),
  money: amount.describe('A budget in any currency. It needs `hourlyRate`.'),
  hourlyRate: amount.describe('What an hour of rating costs, with all fees.'),
  difference: amount.describe('The smallest difference between two systems that the study must find.'),
  criterion: z.string().max(200).optional().describe('The criterion of `difference`. By default the first.'),
}
export type Goal = z.output<z.ZodObject<typeof goalFields>>

export const optionSchema = z
  .object({
    sources: z.int(),
    ratersPerItem: z.int(),
    share: z.number().describe('The share of sources that get `ratersPerItem` raters. The others get one.'),
    assist: z.array(z.string()),
    ratings: z.int(),
    seconds: z.number(),
    detectable: z.array(z.number().nullable()).describe('Per criterion of the plan.'),
  })
  .meta({ id: 'DesignOption' })
export type DesignOption = z.output<typeof optionSchema>

type Size = Pick<DesignOption, 'sources' | 'ratersPerItem' | 'share' | 'assist'>

const PAPERS_RATERS = 3
const MOST_RATERS = 10
/** Agreement needs some sources with several raters, however small the study. */
const LEAST_SHARED = 10

/** A pass is one rater's work on one source. */
const passesOf = ({ sources, ratersPerItem, share }: Size) =>
  sources + Math.ceil(sources * share - 1e-9) * (ratersPerItem - 1)

/** What a design of some size costs, and what it can detect. */
export function optionOf(plan: PlanBasis, size: Size): DesignOption {
  const { sources, ratersPerItem, share, assist } = size
  // Scores help only as far as there are unrated texts to have them.
  const unrated = assist.length > 0 ? Math.max(0, 1 - sources / plan.available) : 0
  return {
    ...{ sources, ratersPerItem, share, assist },
    ratings: Math.ceil(passesOf(size) * plan.perPass.ratings - 1e-9),
    seconds: passesOf(size) * plan.perPass.seconds,
    detectable: plan.criteria.map(({ spread: { outputs, noise }, explained }) =>
      detectableDifference({ outputs: outputs - explained * unrated, noise }, { ...size, systems: plan.systems }),
    ),
  }
}

/** More sources help more than more raters, so further raters come only once the data set is used up. */
function leanSize({ available, scores }: PlanBasis, passes: number): Size {
  const further = PAPERS_RATERS - 1
  const usual = Math.ceil((LEAN_SHARE * passes) / (1 + further * LEAN_SHARE))
  const wanted = Math.max(usual, Math.min(LEAST_SHARED, Math.floor(passes / 6)))
  const sources = Math.min(available, passes - further * wanted)
  const shared = Math.floor((passes - sources) / further)
  const assist = sources < available ? scores : []
  if (shared < sources)
    return { sources, ratersPerItem: PAPERS_RATERS, share: Math.floor((1000 * shared) / sources) / 1000, assist }
  return { sources, ratersPerItem: Math.min(MOST_RATERS, Math.floor(passes / sources)), share: 1, assist }
}

const papersSize = ({ available }: PlanBasis, passes: number): Size => ({
  sources: Math.min(available, Math.floor(passes / PAPERS_RATERS)),
  ratersPerItem: PAPERS_RATERS,
  share: 1,
  assist: [],
})

/** Fewer leave the papers' design without two sources to compare on. */
const LEAST_PASSES = 2 * PAPERS_RATERS

/** The cheapest design that detects the difference, or the largest if none does. */
function enoughFor(plan: PlanBasis, sizeOf: typeof leanSize, criterion: number, difference: number): DesignOption {
  let [low, high] = [LEAST_PASSES - 1, Math.max(LEAST_PASSES, plan.available * MOST_RATERS)]
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2)
    if ((optionOf(plan, sizeOf(plan, middle)).detectable[criterion] ?? Infinity) <= difference) high = middle
    else low = middle
  }
  return optionOf(plan, sizeOf(plan, high))
}

export interface Proposal {
  proposed: DesignOption
  /** Three raters on every text and plain means, for the same budget or the same difference. */
  papers: DesignOption
  /** Where the data set is too small for the goal. */
  note: string | null
}

/** A lean design for a budget or a difference, or else what is wrong with the goal and in which field. */
export function proposeDesign(plan: PlanBasis, goal: Goal): Proposal | { path: keyof Goal; message: string } {
  const { ratings, hours, money, hourlyRate, difference, criterion = plan.criteria[0]?.name } = goal
  const given = (['ratings', 'hours', 'money', 'difference'] as const).filter((name) => goal[name] !== undefined)
  if (given.length !== 1)
    return { path: given[1] ?? 'ratings', message: 'Give one of ratings, hours, money and difference.' }
  if (!(plan.perPass.ratings > 0)) return { path: given[0], message: 'The sample has nothing to rate.' }
  const whole = `The data set has only ${plan.available.toLocaleString('en')} sources to draw from`

  if (difference !== undefined) {
    const at = plan.criteria.findIndex(({ name }) => name === criterion)
    if (at < 0)
      return { path: 'criterion', message: 'Choose a scale or a comparison, or error spans that a pilot has measured.' }
    const [proposed, papers] = [leanSize, papersSize].map((sizeOf) => enoughFor(plan, sizeOf, at, difference))
    const [ours, theirs] = [proposed, papers].map(({ detectable }) => (detectable[at] ?? Infinity) <= difference)
    const note = !ours
      ? `${whole}, which is too few for so small a difference. This is as close as it gets.`
      : !theirs
        ? `${whole}, on which the papers’ design cannot find so small a difference.`
        : null
    return { proposed, papers, note }
  }

  if (money !== undefined && hourlyRate === undefined)
    return { path: 'hourlyRate', message: 'Say what an hour of rating costs.' }
  const passes = Math.floor(
    1e-9 +
      (ratings !== undefined
        ? ratings / plan.perPass.ratings
        : (3600 * (hours ?? money! / hourlyRate!)) / plan.perPass.seconds),
  )
  if (passes < LEAST_PASSES)
    return { path: given[0], message: 'That is too little to compare systems on even two sources.' }
  const [proposed, papers] = [leanSize, papersSize].map((sizeOf) => optionOf(plan, sizeOf(plan, passes)))
  const note = proposed.sources < plan.available ? null : `${whole}. A larger one would get more out of this budget.`
  return { proposed, papers, note }
}

/** The design with the option's size, raters and assisting scores. All else stays. */
export const withOption = (design: Design, { sources, ratersPerItem, share, assist }: DesignOption): Design => ({
  ...design,
  sample: { ...design.sample, size: sources },
  ratersPerItem,
  lean: share < 1 ? { share } : undefined,
  assist: assist.length > 0 ? assist : undefined,
})
