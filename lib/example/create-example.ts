import { Readable } from 'node:stream'
import { addRaters } from '../annotation/add-raters'
import { setStudyStatus } from '../annotation/set-study-status'
import { uploadFile } from '../batches/upload-file'
import { toCsv } from '../formats/write-csv'
import type { Actor } from '../projects/actor'
import { createProject } from '../projects/create-project'
import { exportResults } from '../results/export-results'
import { importRatings } from '../results/import-ratings'
import type { DesignInput } from '../studies/design'
import { launchStudy } from '../studies/launch-study'
import type { StudyKey } from '../studies/open-study'
import type { ProtocolName } from '../studies/protocols/list'
import { createStudy } from '../studies/save-study'
import { launchLeanExample, rateLeanExample } from './lean-example'
import { simulateRaters } from './simulate-raters'
import { exampleSystems, exampleTexts } from './texts'

/** A project to look around in, with a study to finish, three studies to read and imported ratings. It needs no model. */
export async function createExample(actor: Actor): Promise<{ id: string }> {
  const { id: projectId } = await createProject(actor, {
    name: 'Example project',
    description:
      'Invented texts, each rewritten in three styles. The running study lacks eight screens, which you can rate yourself. All other ratings are simulated.',
  })
  // Lists begin with the newest, and a newcomer should meet the simpler studies first.
  const lean = await launchLeanExample(actor, projectId)
  const rows = exampleTexts.flatMap((texts, index) =>
    exampleSystems.map((system) => [index + 1, system, texts.source, texts[system]]),
  )
  const file = Readable.from([Buffer.from(toCsv(['item', 'system', 'source', 'output'], rows))])
  const { id: datasetId } = await uploadFile(actor, { projectId, file: 'example.csv', name: 'Example texts' }, file)

  async function launch(design: Partial<DesignInput>, protocol: ProtocolName = 'document'): Promise<StudyKey> {
    const { id: studyId } = await createStudy(actor, { projectId, datasetId, protocol, design })
    await launchStudy(actor, { projectId, studyId })
    return { projectId, studyId }
  }

  const comparison = await launch({ name: 'Example of a comparison', ratersPerItem: 2, practice: [] }, 'preference')
  const simulated = await launch({ name: 'Example with simulated ratings' })
  await simulateRaters({ id: simulated.studyId, projectId }, { raters: [1, 2, 3] })
  await setStudyStatus(actor, { ...simulated, status: 'closed' })

  async function importThem(): Promise<void> {
    const { name, body } = await exportResults(actor, { ...simulated, file: 'ratings.csv' })
    const options = { file: name, name: 'The simulated ratings, imported from a file', scale: ['1..5'] }
    await importRatings(actor, { projectId, ...options }, Readable.from(body, { objectMode: false }))
  }

  // It is nearly complete, so that its results have something to show before and after a few minutes of rating.
  async function leaveOneToFinish(): Promise<void> {
    const running = await launch({ name: 'Example for you to rate', ratersPerItem: 2 })
    await simulateRaters({ id: running.studyId, projectId }, { raters: [4, 5], leave: exampleTexts.slice(0, 2) })
    await addRaters(actor, { ...running, names: [actor.email] })
  }

  async function compare(): Promise<void> {
    await simulateRaters({ id: comparison.studyId, projectId }, { raters: [1, 2] })
    await setStudyStatus(actor, { ...comparison, status: 'closed' })
  }

  await Promise.all([importThem(), leaveOneToFinish(), compare(), rateLeanExample(actor, lean)])
  return { id: projectId }
}
