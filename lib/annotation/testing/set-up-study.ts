import { randomUUID } from 'node:crypto'
import { Readable } from 'node:stream'
import { importFile } from '@/lib/corpora/import-file'
import { db } from '@/lib/db/client'
import { toCsv } from '@/lib/formats/write-csv'
import type { Actor } from '@/lib/projects/actor'
import { createProject } from '@/lib/projects/create-project'
import type { DesignInput } from '@/lib/studies/design'
import { launchStudy } from '@/lib/studies/launch-study'
import type { StudyKey } from '@/lib/studies/open-study'
import type { ProtocolName } from '@/lib/studies/protocols/list'
import { createStudy } from '@/lib/studies/save-study'
import type { Answers, ShownScreen } from '@/lib/studies/screen'
import { addRaters } from '../add-raters'
import { beginRating } from '../begin-rating'
import { countedRatings, type CountedUnit } from '../counted-ratings'
import { claimScreen } from '../next-step'
import type { Step } from '../step'
import { submitScreen } from '../submit-screen'

export interface TestProject {
  actor: Actor
  projectId: string
  datasetId: string
}

export interface TestStudy extends TestProject {
  key: StudyKey
  /** Adds a rater, who has passed the welcome page but holds no screen. */
  rater(name: string): Promise<TestRater>
  counted(options?: { includeExcluded: boolean }): Promise<CountedUnit[]>
}

export interface TestRater {
  token: string
  key: StudyKey & { participationId: string }
  next(): Promise<Step>
  /** The next screen; there must be one. */
  screen(): Promise<ShownScreen>
  answer(screen: ShownScreen, score?: number, key?: string): Promise<Step>
  correct(screen: ShownScreen, score: number): Promise<Step>
  /** Rates until there is no screen, and returns those that it saw. */
  rateAll(score?: number): Promise<ShownScreen[]>
}

export type Row = [item: string, system: string, source: string, output: string]

/** Every output names its source's number, so that a test can tell which screens belong together. */
export const rows = (sources: number, systems: number): Row[] =>
  Array.from({ length: sources * systems }, (_, index) => {
    const [item, variant] = [Math.floor(index / systems), index % systems]
    const own = (words: string[]): string => words.map((word) => `${word}${item}`).join(' ')
    return [
      `item-${item}`,
      `secret-system-${variant}`,
      `Source #${item} ${own(['a', 'b', 'c', 'd'])}.`,
      `Rewrite #${item} v${variant} ${own(['a', 'x', 'y', 'z'])}.`,
    ]
  })

export const sourceNumber = (text: string): string | undefined => /#(\d+)/.exec(text)?.[1]

export async function setUpProject(data: string[][], extraHeaders: string[] = []): Promise<TestProject> {
  const actor = await db().user.create({ data: { email: `${randomUUID()}@example.org`, name: 'Owner' } })
  const { id: projectId } = await createProject(actor, { name: 'Test' })
  const file = Readable.from([Buffer.from(toCsv(['item', 'system', 'source', 'output', ...extraHeaders], data))])
  const { id: datasetId } = await importFile(actor, { projectId, file: 'pairs.csv' }, file)
  return { actor, projectId, datasetId }
}

export async function setUpStudy(
  data: Row[] | TestProject,
  protocol: ProtocolName,
  design: Partial<DesignInput> = {},
): Promise<TestStudy> {
  const project = Array.isArray(data) ? await setUpProject(data) : data
  const { actor, projectId, datasetId } = project
  const key = { projectId, studyId: (await createStudy(actor, { projectId, datasetId, protocol, design })).id }
  await launchStudy(actor, key)
  const answersTo = ({ criteria, outputs }: ShownScreen, score: number): Answers =>
    outputs.map(() => Object.fromEntries(criteria.map((name) => [name, score])))

  async function rater(name: string): Promise<TestRater> {
    const [{ id, link }] = (await addRaters(actor, { ...key, names: [name] })).items
    const token = link?.split('/').at(-1) ?? ''
    await db().participation.update({ where: { id }, data: { startedAt: new Date() } })
    const answer: TestRater['answer'] = async (screen, score = 3, key = randomUUID()) =>
      (await submitScreen(token, { screenId: screen.id, key, answers: answersTo(screen, score) })).next
    return {
      token,
      key: { ...key, participationId: id },
      next: () => claimScreen(token),
      answer,
      correct: async (screen, score) =>
        (
          await submitScreen(token, {
            screenId: screen.id,
            key: randomUUID(),
            answers: answersTo(screen, score),
            corrects: true,
          })
        ).next,
      async screen() {
        const step = await claimScreen(token)
        if (step.state !== 'screen') throw new Error(`${name} has no screen, but is ${step.state}`)
        return step.screen
      },
      async rateAll(score) {
        const seen = []
        for (let step = await beginRating(token, {}); step.state === 'screen'; step = await answer(step.screen, score))
          seen.push(step.screen)
        return seen
      },
    }
  }

  async function counted(options?: { includeExcluded: boolean }): Promise<CountedUnit[]> {
    const units = []
    for await (const page of countedRatings(key.studyId, options)) units.push(...page)
    return units
  }

  return { ...project, key, rater, counted }
}

/** As if every lease of the study had run out. */
export async function expireLeases({ key }: TestStudy): Promise<void> {
  await db().seat.updateMany({
    where: { studyId: key.studyId, leasedUntil: { not: null } },
    data: { leasedUntil: new Date(0) },
  })
}

export const scoresOf = (units: CountedUnit[]): number[] =>
  units.flatMap(({ ratings }) => ratings.map(({ score }) => score))
