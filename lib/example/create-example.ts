import { Readable } from 'node:stream'
import { setStudyStatus } from '../annotation/set-study-status'
import { uploadFile } from '../batches/upload-file'
import { toCsv } from '../formats/write-csv'
import type { Actor } from '../projects/actor'
import { createProject } from '../projects/create-project'
import type { DesignInput } from '../studies/design'
import { launchStudy } from '../studies/launch-study'
import type { StudyKey } from '../studies/open-study'
import { createStudy } from '../studies/save-study'
import { simulateRaters } from './simulate-raters'
import { exampleSystems, exampleTexts } from './texts'

/** A project to look around in, with one study to rate and one to read. It needs no model. */
export async function createExample(actor: Actor): Promise<{ id: string }> {
  const { id: projectId } = await createProject(actor, {
    name: 'Example project',
    description:
      'Eight invented texts, each rewritten in three styles. Rate the running study yourself, or read the results of the closed one, whose ratings are simulated.',
  })
  const rows = exampleTexts.flatMap((texts, index) =>
    exampleSystems.map((system) => [index + 1, system, texts.source, texts[system]]),
  )
  const file = Readable.from([Buffer.from(toCsv(['item', 'system', 'source', 'output'], rows))])
  const { id: datasetId } = await uploadFile(actor, { projectId, file: 'example.csv', name: 'Example texts' }, file)

  async function launch(design: Partial<DesignInput>): Promise<StudyKey> {
    const { id: studyId } = await createStudy(actor, { projectId, datasetId, protocol: 'document', design })
    await launchStudy(actor, { projectId, studyId })
    return { projectId, studyId }
  }

  const simulated = await launch({ name: 'Example with simulated ratings' })
  await simulateRaters({ id: simulated.studyId, projectId })
  await setStudyStatus(actor, { ...simulated, status: 'closed' })
  await launch({ name: 'Example for you to rate', ratersPerItem: 1, sample: { size: 3 } })
  return { id: projectId }
}
