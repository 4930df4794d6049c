import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { idField } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import type { CriterionReport, Report } from '../analysis/report'
import type { Actor } from '../projects/actor'
import { coefficients } from '../reports/words/coefficients'
import { nominalWords } from '../reports/words/kinds'
import { estimateSchema, type Estimate } from '../stats/estimate'
import { independentDifference } from '../stats/independent-difference'
import { compareWording, pairCriteria, wordingChangeSchema } from '../studies/compare-wording'
import { earlierStudies } from '../studies/earlier-studies'
import { openStudy, studyInput, type Study } from '../studies/open-study'
import { getResults } from './get-results'

export const compareWithEarlierInput = studyInput.extend({
  earlierId: idField.optional().describe('One of the studies before this one. By default, the one that it follows.'),
})

const sideSchema = z
  .object({
    coefficient: z.string(),
    label: z.string(),
    agreement: estimateSchema,
    sources: z.int().describe('Sources with a text that two raters rated.'),
    raters: z.int(),
  })
  .meta({ id: 'AgreementOfStudy' })
type Side = z.output<typeof sideSchema>

const agreementChangeSchema = z.object({
  criterion: z.string(),
  label: z.string(),
  reworded: z.boolean().describe('Its own wording differs between the two studies.'),
  before: sideSchema.nullable().describe('Null if the study does not ask it, or has no ratings of it.'),
  after: sideSchema.nullable(),
  difference: estimateSchema.nullable().describe('`after` less `before`.'),
  verdict: z.enum(['higher', 'lower', 'unclear', 'not-comparable', 'unrated', 'added', 'removed']),
})
export type AgreementChange = z.output<typeof agreementChangeSchema>

export const earlierComparisonSchema = z
  .object({
    earlier: z
      .array(z.object({ id: z.string(), name: z.string() }))
      .describe('The study that this one follows, and those before it. Empty if there is none.'),
    earlierId: z.string().nullable().describe('The one that the rest compares it with.'),
    wording: z.array(wordingChangeSchema),
    agreement: z.array(agreementChangeSchema),
    simulated: z.boolean().describe('Some ratings of either study were made up by a program.'),
    partial: z.boolean().describe('One of the two has been launched and lacks answers.'),
  })
  .meta({ id: 'EarlierComparison' })
export type EarlierComparison = z.output<typeof earlierComparisonSchema>

type Agreed = Exclude<CriterionReport, { kind: 'text' }>

const ratedIn = (report: Report | undefined, name: string | undefined): Agreed | undefined =>
  report?.criteria.find(
    (each): each is Agreed => each.criterion === name && each.kind !== 'text' && each.sample.ratings > 0,
  )

const labels: Record<string, { label: string }> = { ...coefficients, ...nominalWords }

function sideOf({ agreement, sample }: Agreed, coefficient: string): Side {
  const { n: _n, ...estimate } = (agreement as Record<string, Estimate & { n?: number }>)[coefficient]
  const { pairableSources: sources, raters } = sample
  return { coefficient, label: labels[coefficient].label, agreement: estimate, sources, raters }
}

function verdictOn(difference: Estimate): AgreementChange['verdict'] {
  if (difference.value === null || !difference.ci) return 'unclear'
  return difference.ci[0] > 0 ? 'higher' : difference.ci[1] < 0 ? 'lower' : 'unclear'
}

/** Both sides get the same coefficient where one suits both, as interval alpha does if buttons became a slider. */
function compareAgreement(
  old?: Agreed,
  now?: Agreed,
): Pick<AgreementChange, 'before' | 'after' | 'difference' | 'verdict'> {
  const alike = old && now && old.kind === now.kind
  const shared = alike && (old.lead === now.lead ? now.lead : now.kind === 'scale' && 'alpha-interval')
  const [before, after] = [old, now].map((each) => (each ? sideOf(each, shared || each.lead) : null))
  if (!before || !after) return { before, after, difference: null, verdict: 'unrated' }
  if (!shared) return { before, after, difference: null, verdict: 'not-comparable' }
  const difference = independentDifference(before.agreement, after.agreement)
  return { before, after, difference, verdict: verdictOn(difference) }
}

/** What changed in the wording since an earlier study, and how well raters agreed before and after. */
export async function compareWithEarlier(
  actor: Actor,
  input: z.input<typeof compareWithEarlierInput>,
): Promise<EarlierComparison> {
  const { earlierId: asked, ...key } = parseInput(compareWithEarlierInput, input)
  const study = await openStudy(actor, key, 'viewer')
  const earlier = (await earlierStudies(study)).map(({ id, name }) => ({ id, name }))
  if (asked !== undefined && !earlier.some(({ id }) => id === asked))
    throw new ParaPanelError('not-found', 'This study follows no such study.')
  if (earlier.length === 0)
    return { earlier, earlierId: null, wording: [], agreement: [], simulated: false, partial: false }

  const other = await openStudy(actor, { ...key, studyId: asked ?? earlier[0].id }, 'viewer')
  const resultsOf = async ({ id, status }: Study) =>
    status === 'draft' ? undefined : getResults(actor, { ...key, studyId: id, correlate: false })
  const reports = [await resultsOf(other), await resultsOf(study)]
  const wording = await compareWording(other.design, study.design)
  const agreement = pairCriteria(other.design, study.design).flatMap(({ before, after }): AgreementChange[] => {
    const criterion = (after ?? before)!
    // Free answers have no agreement.
    if (criterion.kind === 'text' && !criterion.correction) return []
    const { name, label } = criterion
    const compared = compareAgreement(ratedIn(reports[0], before?.name), ratedIn(reports[1], after?.name))
    const verdict = !before ? 'added' : !after ? 'removed' : compared.verdict
    const reworded = wording.some((change) => change.criterion === name && change.change === 'changed')
    return [{ criterion: name, label, reworded, ...compared, verdict }]
  })
  return {
    earlier,
    earlierId: other.id,
    wording,
    agreement,
    simulated: reports.some((report) => report?.simulated),
    partial: reports.some((report) => report?.notices.some(({ kind }) => kind === 'partial')),
  }
}
