import { createInterface } from 'node:readline/promises'
import { Command } from 'commander'
import { formatBytes } from '@/core/format-bytes'
import { downloadFor } from '@/inference/models/built-in'
import { fetchModel, planDownload } from '@/inference/onnx/store/fetch-model'
import { knownModels, type KnownModel } from '@/inference/onnx/store/known-models'
import { modelsFolder } from '@/inference/onnx/store/names'
import { findStoredModel, removeStoredModel } from '@/inference/onnx/store/stored-models'
import { jsonOption } from './terminal/options'
import { print, printJson } from './terminal/output'
import { inform } from './terminal/progress'
import { formatTable } from './terminal/table'
import { downloadReporter } from './terminal/with-models'

export const command = new Command('models').exitOverride()

command
  .command('list', { isDefault: true })
  .description('show the models on this machine, and those that ParaPanel uses by default')
  .addOption(jsonOption())
  .action(runListModels)

command
  .command('fetch')
  .description('download models, so that later runs need no network')
  .argument('<names...>', 'hub names, such as FacebookAI/roberta-base, with @commit for an earlier revision')
  .option('--dry-run', 'show the size, and download nothing')
  .option('-y, --yes', 'do not ask before a large download')
  .action(runFetchModels)

command
  .command('remove')
  .description('delete downloaded models')
  .argument('<names...>', 'hub names')
  .action(runRemoveModels)

const ASK_ABOVE_BYTES = 1e9

function describeState({ state, bytes, bytesOnDisk }: KnownModel): string {
  if (state === 'ready') return state
  return state === 'absent' ? 'not downloaded' : `${state} at ${Math.floor((100 * bytesOnDisk) / bytes)}%`
}

async function runListModels({ json }: { json?: boolean }): Promise<void> {
  const models = await knownModels()
  if (json) return printJson({ folder: modelsFolder(), models })
  const table = formatTable(models, [
    { header: 'model', value: ({ id }) => id },
    { header: 'size', value: ({ bytes }) => formatBytes(bytes), digits: 0 },
    { header: 'state', value: describeState },
    { header: 'revision', value: ({ revision }) => revision?.slice(0, 12) },
    { header: 'used for', value: ({ use }) => use },
  ])
  const total = models.reduce((sum, { bytesOnDisk }) => sum + bytesOnDisk, 0)
  await print(`${table}\n\n${formatBytes(total)} in ${modelsFolder()}`)
}

async function confirm(question: string): Promise<boolean> {
  const prompt = createInterface({ input: process.stdin, output: process.stderr })
  const answer = await prompt.question(`${question} [y/N] `).catch(() => '')
  prompt.close()
  return /^y(es)?$/i.test(answer.trim())
}

async function runFetchModels(names: string[], flags: { dryRun?: boolean; yes?: boolean }): Promise<void> {
  const onProgress = downloadReporter()
  const onPause = (seconds: number) => inform(`The model hub has had too many requests. Waiting ${seconds} s.`)
  for (const name of names.map(downloadFor)) {
    if ((await findStoredModel(name))?.state !== 'ready') {
      const { id, bytes } = await planDownload(name, { onPause })
      const size = `${id} takes ${formatBytes(bytes)}.`
      const ask = bytes > ASK_ABOVE_BYTES && process.stdin.isTTY && !flags.yes
      if (flags.dryRun) await print(size)
      if (flags.dryRun || (ask && !(await confirm(`${size} Download it?`)))) continue
    }
    const { id, bytes, folder } = await fetchModel(name, { onProgress, onPause })
    await print(`${id} (${formatBytes(bytes)}) is in ${folder}`)
  }
}

async function runRemoveModels(names: string[]): Promise<void> {
  for (const name of names) {
    const { id, bytesOnDisk } = await removeStoredModel(name)
    await print(`Removed ${id}, which freed ${formatBytes(bytesOnDisk)}.`)
  }
}
