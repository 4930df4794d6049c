// Runs a tiny model of each family on the device that is named, and sends the parent the results.
import path from 'node:path'
import type { Device } from '../models/models'
import { openModels } from '../onnx/open-models'
import { jobs } from './jobs'
import tinyModels from './tiny-models.json'

export type FamilyRun = { family: string } & (
  { values: number[]; milliseconds: number; error?: undefined } | { error: string }
)

const models = openModels({ device: process.argv[2] as Device, threads: 1 })
const runs: FamilyRun[] = []
for (const { family, job, folder } of tinyModels) {
  const id = path.join(import.meta.dirname, '../..', folder)
  try {
    // The first round loads the model and compiles its shaders, so the second is timed.
    const first = await jobs[job](models, id, 0)
    const started = performance.now()
    const second = await jobs[job](models, id, 1)
    runs.push({ family, values: [...first, ...second], milliseconds: performance.now() - started })
  } catch (error) {
    runs.push({ family, error: (error as Error).message.split('\n')[0] })
  }
}
await models.close()
process.send!(runs, () => process.disconnect())
