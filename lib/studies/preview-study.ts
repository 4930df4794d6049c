import { shuffle } from 'simple-statistics'
import { z } from 'zod'
import { parseInput } from '@/core/parse-input'
import { placeholdersIn } from '@/core/questions/placeholders'
import { hasLeftOverWords } from '@/core/questions/scale'
import { seededRandom } from '@/core/random'
import { gapsIn } from '@/core/words/translation'
import { db } from '../db/client'
import type { Actor } from '../projects/actor'
import { expectationSchema, type Design } from './design-fields'
import type { PlannedScreen } from './lay-out'
import { openStudy, studyInput, type Study } from './open-study'
import { outlineOf } from './outline'
import { ratersNeeded } from './raters-needed'
import { repeatedStudy, repeatedStudySchema } from './repeated-study'
import { emptySample } from './sample-problems'
import { briefingOf, briefingSchema, shownScreenSchema } from './screen'
import { showScreen, wordsFor } from './show-screen'

export const studyPreviewSchema = z
  .object({
    eligibleSources: z.int(),
    sources: z.int(),
    pairs: z.int(),
    systems: z.array(z.string()),
    screensAlone: z.int(),
    screensWithSource: z.int(),
    checks: z.int(),
    raters: z.int(),
    ratersNeeded: z.int(),
    warnings: z.array(z.string()).describe('What may keep the study from finishing, or from being what was meant.'),
    repeats: repeatedStudySchema.optional().describe('A launched study whose sources a draft would draw again.'),
    briefing: briefingSchema,
    screens: z.array(shownScreenSchema).describe('A few screens of each kind, as a rater would get them.'),
    expectations: z
      .array(expectationSchema)
      .describe('For the first screens, which are practice: what their first output should get.'),
  })
  .meta({ id: 'StudyPreview' })
export type StudyPreview = z.output<typeof studyPreviewSchema>

const CROWDED = 8

/** Screens without the source that too few of the study's raters can take, as they saw it in another study. */
async function spoiledScreens(study: Study, raters: number, alone: PlannedScreen[]): Promise<number> {
  const rows = await db().$queryRaw<{ textKey: string }[]>`
    SELECT e."textKey" FROM "Exposure" e JOIN "Participation" p ON p."raterId" = e."raterId"
    WHERE p."studyId" = ${study.id} AND p."linkHash" IS NOT NULL
    GROUP BY 1 HAVING count(DISTINCT e."raterId") > ${raters - study.design.ratersPerItem}`
  const seen = new Set(rows.map(({ textKey }) => textKey))
  return alone.filter(({ sourceKey }) => seen.has(sourceKey)).length
}

/** The most screens that show one source's own words alone. */
function mostCopies(alone: PlannedScreen[]): number {
  const copies = new Map<string, number>()
  for (const { sourceKey, shownKeys } of alone) {
    if (shownKeys.includes(sourceKey)) copies.set(sourceKey, (copies.get(sourceKey) ?? 0) + 1)
  }
  return [...copies.values()].reduce((most, count) => Math.max(most, count), 0)
}

/** Columns that raters see, whose value is the same within each system but not across them. */
function tellingColumns(design: Design, screens: PlannedScreen[]): string[] {
  const shown = [
    ...(design.context ?? []).map(({ column }) => column),
    ...design.criteria.flatMap(({ question }) => placeholdersIn(question)),
  ]
  return [...new Set(shown)].filter((column) => {
    const values = new Map<string, string | undefined>()
    for (const unit of screens.flatMap(({ units }) => units).filter(({ systems }) => systems.length === 1)) {
      const [[system], value] = [unit.systems, wordsFor(design, unit, column)]
      if (values.has(system) && values.get(system) !== value) return false
      values.set(system, value)
    }
    return new Set(values.values()).size > 1
  })
}

/** What raters get. For a draft, that is what launching would make of the design now. */
export async function previewStudy(actor: Actor, input: z.input<typeof studyInput>): Promise<StudyPreview> {
  const study = await openStudy(actor, parseInput(studyInput, input), 'viewer')
  const { design } = study
  const { figures, examples, planned, obstacles } = await outlineOf(study)
  const alone = planned.filter(({ phase }) => phase !== 'withSource')
  const raters = await db().participation.count({ where: { studyId: study.id, linkHash: { not: null } } })
  const copies = mostCopies(alone)
  const needed = Math.max(
    ratersNeeded(design, figures.screensAlone + figures.screensWithSource),
    copies * design.ratersPerItem,
  )
  const spoiled = raters >= needed ? await spoiledScreens(study, raters, alone) : 0
  const widest = planned.reduce((most, { form, units }) => (form ? most : Math.max(most, units.length)), 0)

  const { language, translation } = design
  const untranslated = translation ? gapsIn({ language, translation }).missing : []

  const warnings = [
    ...obstacles.map((obstacle) => `This study cannot be launched yet. ${obstacle}`),
    ...tellingColumns(design, planned).map(
      (column) =>
        `Raters will see the column “${column}”, which has one value for each system and so tells them apart.`,
    ),
    figures.sources === 0 && emptySample(design),
    raters < needed &&
      !study.openLinkHash &&
      `To finish, this study needs at least ${needed} ${needed === 1 ? 'rater' : 'raters'}, and it has ${raters}. You can add them before or after the launch.`,
    copies > 1 &&
      (alone.some(({ form }) => form !== null) ||
      design.showReferences === 'always' ||
      design.context?.some((entry) => entry.alone)
        ? `Up to ${copies} screens that hide one source show a text that copies it. Whoever has seen one cannot take another, so each needs raters of its own.`
        : `Up to ${copies} outputs copy one source but for case or punctuation. Whoever has seen one cannot rate another alone, so each needs raters of its own.`),
    spoiled > 0 &&
      `${spoiled} screens need a rater who has not seen their source. Your raters saw it in another study of this project.`,
    ...design.criteria
      .filter((criterion) => criterion.kind === 'scale' && hasLeftOverWords(criterion))
      .map(
        ({ label }) => `The slider of ${label} has words on neighbouring points. Are they left from a shorter scale?`,
      ),
    untranslated.length > 0 &&
      `The translation of the rating pages lacks ${untranslated.length} of its entries, such as “${untranslated[0]}”. Raters will read the built-in words there.`,
    widest > CROWDED && `A screen will hold up to ${widest} outputs. Choose fewer systems, or rate them one at a time.`,
    design.checkEvery !== null &&
      figures.checks === 0 &&
      'These texts are too short or too alike for automatic checks. Write some yourself.',
  ].filter((warning) => typeof warning === 'string')

  const screens = examples.map(({ practice, phase, form, units }, index) => ({
    id: String(index),
    ...showScreen(
      design,
      { showsSource: phase === 'withSource', form },
      practice ? units : shuffle(units, seededRandom('preview', design.seed, index)),
    ),
    practice: practice ? { number: index + 1, of: design.practice.length } : undefined,
  }))

  return {
    ...figures,
    raters,
    ratersNeeded: needed,
    warnings,
    repeats: await repeatedStudy(study, planned),
    briefing: briefingOf(design, study.textLang),
    screens,
    expectations: design.practice.map(({ expect, feedback }) => ({ expect, feedback })),
  }
}
