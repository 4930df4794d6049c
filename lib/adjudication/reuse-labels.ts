import { isDeepStrictEqual } from 'node:util'
import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { idField } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { placeholdersIn } from '@/core/questions/placeholders'
import { screenTypeOf, type Criterion } from '@/core/questions/question'
import { db } from '../db/client'
import type { Actor } from '../projects/actor'
import { projectUnnamer } from '../projects/identities'
import { plural } from '../stats/format'
import type { Design, KnownScreen } from '../studies/design'
import { draftVersion } from '../studies/draft-version'
import { launched, openStudy, studyInput } from '../studies/open-study'
import { updateStudy } from '../studies/save-study'
import { expectationOf } from './expectation'
import { readLabels, type LabelInFull } from './read-labels'

export const reuseLabelsInput = studyInput.extend({
  labelIds: z.array(idField).min(1, 'Choose at least one item.').max(200),
  as: z.enum(['practice', 'checks']),
  draftId: idField.describe('A draft of this project that asks the same questions.'),
})

export const reuseLabelsReply = z.object({
  added: z.int().describe('Expected answers. Those that the draft had already are left as they are.'),
  screens: z.int().describe('How many practice screens or checks the draft has now.'),
})

const MOST = { practice: 30, checks: 200 }
const USUAL_CHECK_EVERY = 10

const refuse = (message: string): ParaPanelError => new ParaPanelError('invalid', `${message} Nothing was added.`)

/** What must be the same for an answer to mean the same. The wording may have been improved. */
const meaningOf = (criterion: Criterion): unknown => [
  criterion.kind,
  screenTypeOf(criterion),
  criterion.kind === 'scale' && [criterion.min, criterion.max, Boolean(criterion.lowerIsBetter)],
]

/** A check must look like the real screens around it, so it gets the outputs that stood beside its text. */
async function neighboursOf(
  { question: { screen, criterion, unitIds } }: LabelInFull,
  { layout }: Design,
): Promise<string[]> {
  if (layout !== 'side-by-side' || !criterion.showsSource) return []
  const where = { id: { in: screen.unitIds, notIn: unitIds } }
  const units = await db().unit.findMany({ where, select: { output: true }, orderBy: { id: 'asc' } })
  return units.flatMap(({ output }) => output.trim() || []).slice(0, 20)
}

async function knownScreenOf(label: LabelInFull, design: Design): Promise<KnownScreen> {
  const { question, answer, decision, standing } = label
  const { criterion, units } = question
  if (!answer || standing === 'single') throw refuse('One of these items is not settled.')
  const counterpart = design.criteria.find(({ name }) => name === criterion.name)
  if (!counterpart) throw refuse(`That draft has no criterion named “${criterion.name}”.`)
  if (!isDeepStrictEqual(meaningOf(counterpart), meaningOf(criterion)))
    throw refuse(`That draft asks ${criterion.label} in another way: its kind, its scale or its screen differs.`)
  const expecting = expectationOf(question, answer)
  if (typeof expecting === 'string') throw refuse(expecting)

  const unit = units[expecting.output]
  const shown = [
    ...(design.context ?? []).map(({ column }) => column),
    ...design.criteria.flatMap((each) => placeholdersIn(each.question)),
  ]
  const columns = Object.entries(unit.columns ?? {}).filter(([name]) => shown.includes(name))
  const rivals = units.filter((other) => other !== unit).map(({ output }) => output.trim())
  return {
    source: criterion.showsSource ? unit.source.trim() : '',
    output: unit.output.trim(),
    others: criterion.kind === 'comparison' ? rivals : await neighboursOf(label, design),
    expect: [{ criterion: criterion.name, ...expecting.expected }],
    feedback: decision?.reason ?? '',
    ...(design.showReferences && unit.references?.length && { references: unit.references.slice(0, 20) }),
    ...(columns.length > 0 && { columns: Object.fromEntries(columns) }),
  }
}

/** Questions about one text share a screen. False if the list has this expectation already. */
function merge(screens: KnownScreen[], added: KnownScreen, { criteria }: Design): boolean {
  const criterionOf = ({ expect }: KnownScreen): Criterion => criteria.find(({ name }) => name === expect[0].criterion)!
  const textsOf = (screen: KnownScreen): unknown => [
    ...[screen.source, screen.output, screen.others.toSorted()],
    screenTypeOf(criterionOf(screen)),
  ]
  const same = screens.find((screen) => isDeepStrictEqual(textsOf(screen), textsOf(added)))
  if (same?.expect.some(({ criterion }) => criterion === added.expect[0].criterion)) return false
  const feedback = added.feedback && `${criterionOf(added).label}: ${added.feedback}`
  const screen = same ?? { ...added, expect: [], feedback: '' }
  screen.expect.push(...added.expect)
  screen.feedback = [screen.feedback, feedback].filter(Boolean).join('\n\n')
  if (screen.feedback.length > 2000) screen.feedback = `${screen.feedback.slice(0, 1999).toWellFormed()}…`
  if (!same) screens.push(screen)
  return true
}

/** Adds settled labels to a draft as practice screens or checks. A decision's reason becomes the feedback. */
export async function reuseLabels(
  actor: Actor,
  input: z.input<typeof reuseLabelsInput>,
): Promise<z.output<typeof reuseLabelsReply>> {
  const { labelIds, as, draftId, ...key } = parseInput(reuseLabelsInput, input)
  const study = await openStudy(actor, key, 'researcher')
  const draftKey = { projectId: key.projectId, studyId: draftId }
  const draft = await openStudy(actor, draftKey, 'researcher')
  if (draft.status !== 'draft') throw launched()
  const design = structuredClone(draft.design)
  const unname = await projectUnnamer(key.projectId)
  const showsSource = ({ question }: LabelInFull): number => Number(question.criterion.showsSource)

  let added = 0
  // Practice comes in the order of the list, and a text alone must come before its source.
  for (const label of (await readLabels(study, labelIds)).sort((a, b) => showsSource(a) - showsSource(b))) {
    const screen = await knownScreenOf(label, design)
    if (merge(design[as], { ...screen, feedback: as === 'practice' ? unname(screen.feedback) : '' }, design)) added++
  }
  if (design[as].length > MOST[as]) {
    const noun = as === 'practice' ? 'practice screen' : 'written check'
    throw refuse(`That would make ${plural(design[as].length, noun)}, and a study can have ${MOST[as]}.`)
  }
  if (as === 'checks') design.checkEvery ??= USUAL_CHECK_EVERY
  await updateStudy(actor, { ...draftKey, design, version: draftVersion(draft) })
  return { added, screens: design[as].length }
}
