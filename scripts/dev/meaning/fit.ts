import { readFile, writeFile } from 'node:fs/promises'
import path from 'node:path'
import { Command, Option } from 'commander'
import { READERS, type Fit } from '@/inference/metrics/meaning/fits'
import { combine, signalsOf } from '@/inference/metrics/meaning/signals'
import { checkWording } from '@/inference/metrics/meaning/wording'
import type { Device, Models } from '@/inference/models/models'
import { deviceOption } from '../../cli/terminal/options'
import { print } from '../../cli/terminal/output'
import { withModels } from '../../cli/terminal/with-models'
import { fitWeights } from './fit-weights'
import { keptReadings } from './kept-readings'
import { calibration, correlations, edits, type ScoredSet } from './report'
import { readGermanSets, readSets, type DataSet } from './sets'

const WEIGHTS = path.join(import.meta.dirname, '../../../inference/metrics/meaning/weights.json')
const THRESHOLD = 0.8

interface Flags {
  models: keyof typeof READERS
  readings: string
  share: number
  device: Device | 'auto'
  write?: boolean
}

async function run(folder: string, flags: Flags, models: Models): Promise<void> {
  const readers = READERS[flags.models]
  async function read(set: DataSet, lang: string) {
    const readings = await keptReadings(set.examples, readers, models, flags.readings)
    const examples = set.examples.map((example, at) => {
      return { ...example, reading: readings[at], signals: signalsOf(readings[at], checkWording(example, lang)) }
    })
    return { ...set, examples }
  }
  const sets: Awaited<ReturnType<typeof read>>[] = []
  for (const set of await readSets(folder, flags.share)) sets.push(await read(set, 'en'))
  const scoredWithout = (set: (typeof sets)[number]): ScoredSet => {
    const weights = fitWeights(sets.filter((other) => other !== set))
    return { ...set, examples: set.examples.map((each) => ({ ...each, score: combine(each.signals, weights) })) }
  }
  const scored = sets.map(scoredWithout)
  await print([correlations(scored), calibration(scored), edits(scored, THRESHOLD)].join('\n\n'))
  if (flags.models === 'multilingual') {
    const [table, news] = await readGermanSets(folder)
    const german = [scoredWithout(await read(table, 'de')), scoredWithout(await read(news, 'de'))]
    await print(['\nGerman', correlations(german.slice(0, 1)), edits(german, THRESHOLD)].join('\n\n'))
  }

  const pinned = { ...readers }
  for (const role of ['nli', 'embedder', 'encoder'] as const) {
    pinned[role] += `@${(await models.identify(readers[role])).revision}`
  }
  const fit: Fit = { readers: pinned, ...fitWeights(sets) }
  await print(`\n${JSON.stringify(fit, null, 2)}`)
  if (!flags.write) return
  const fits = { ...JSON.parse(await readFile(WEIGHTS, 'utf8')), [flags.models]: fit }
  await writeFile(WEIGHTS, `${JSON.stringify(fits, null, 2)}\n`)
}

await new Command('fit')
  .description('Fits the weights of the meaning score, and reports it with each data set left out in turn.')
  .argument('<data>', 'a folder with ratings/ and pairs/, as docs/measurements.md lists them')
  .requiredOption('--readings <file>', 'where the models’ readings are kept between runs')
  .addOption(new Option('--models <set>', 'whose weights').choices(Object.keys(READERS)).default('english'))
  .option('--share <factor>', 'scales the size of each sample', Number, 1)
  .option('--write', 'replace the weights that the product uses')
  .addOption(deviceOption())
  .action((folder: string, flags: Flags) => withModels(flags.device, (models) => run(folder, flags, models)))
  .parseAsync()
