import path from 'node:path'
import { Command, Option } from 'commander'
import { ParaPanelError } from '@/core/error'
import { readDataset } from '@/inference/corpg/dataset'
import { openStartingPoint } from '@/inference/corpg/starting-point'
import { defaultDiversity, PRESETS, type Preset } from '@/inference/corpg/presets'
import { ensurePython } from '@/inference/corpg/python-environment'
import type { TrainerRequest } from '@/inference/corpg/run-trainer'
import { bestRound, train, type Round, type TrainRequest } from '@/inference/corpg/train'
import { readsGraph, VARIANTS, type Variant } from '@/inference/models/corpg'
import { untilStopped } from '../serve/until-stopped'
import { commaList, jsonOption, numberBetween, wholeNumber } from './terminal/options'
import { print, printJson } from './terminal/output'
import { formatDuration, inform, startProgress, warn, type Progress } from './terminal/progress'
import { formatTable } from './terminal/table'
import { downloadReporter, withModels } from './terminal/with-models'

const epsilons = (text: string) => [...new Set(commaList(text).map(numberBetween(0, 1)))]
const lambdas = (text: string) => text.split(',').map(numberBetween(0, 100))

export const command = new Command('train-corpg')
  .argument('<data>', 'a folder from prepare-corpg')
  .requiredOption('--out <folder>', 'where to write the model')
  .addOption(
    new Option('--preset <name>', "one of three stages of adapters, all of a small T5, or the paper's model")
      .choices(Object.keys(PRESETS))
      .default('t5'),
  )
  .option('--from <model>', 'the model to go on from, with the presets sentences, order and documents')
  .option('--base <id>', 'another T5 checkpoint; the paper preset takes only its vocabulary')
  .addOption(
    new Option('--variant <name>', 'the model, an ablation or the baseline').choices(VARIANTS).default('corpg'),
  )
  .option('--epsilon <a,b>', 'the least probability of an edge; several give one model each', epsilons, [0.5])
  .option('--diversity <a,b>', 'the extra loss of new words, new word pairs, …; 0 for none (default: 2,1)', lambdas)
  .option(
    '--epochs <n>',
    'passes over the data, such as 0.5 or 3; raise it to train further',
    numberBetween(0.001, 1e6),
  )
  .option('--drills <n>', 'short made-up documents per real one, which teach following the graph', wholeNumber(0))
  .option('--correction <x>', 'the share of edges that training turns to the true order', numberBetween(0, 1))
  .option('--validate-every <n>', 'documents between validations (default: an epoch)', wholeNumber(1))
  .option('--batch-tokens <n>', 'target tokens per update', wholeNumber(1))
  .option('--learning-rate <x>', 'its peak', numberBetween(1e-8, 1))
  .option('--warmup <n>', 'updates until that peak', wholeNumber(1))
  .option('--dropout <x>', 'its probability', numberBetween(0, 0.9))
  .option('--seed <n>', 'for the first weights, the order of the data and dropout', wholeNumber(0), 1)
  .option('--python <path>', 'a Python with PyTorch (default: PARAPANEL_PYTHON, or one that is found or set up)')
  .addOption(new Option('--device <device>', 'where PyTorch runs').choices(['auto', 'cpu', 'cuda']).default('auto'))
  .addOption(jsonOption())
  .action(runTrainCorpg)

interface TrainCorpgFlags extends Pick<TrainerRequest, 'device'> {
  out: string
  preset: keyof typeof PRESETS
  from?: string
  base?: string
  variant: Variant
  epsilon: number[]
  diversity?: number[]
  epochs?: number
  drills?: number
  correction?: number
  validateEvery?: number
  batchTokens?: number
  learningRate?: number
  warmup?: number
  dropout?: number
  seed: number
  python?: string
  json?: boolean
}

function presetOf(flags: TrainCorpgFlags): Preset {
  const preset: Preset = PRESETS[flags.preset]
  const { recipe, aids } = preset
  return {
    ...preset,
    epochs: flags.epochs ?? preset.epochs,
    aids: { drills: flags.drills ?? aids.drills, correction: flags.correction ?? aids.correction },
    recipe: {
      ...recipe,
      batch_tokens: flags.batchTokens ?? recipe.batch_tokens,
      learning_rate: flags.learningRate ?? recipe.learning_rate,
      warmup: flags.warmup ?? recipe.warmup,
      dropout: flags.dropout ?? recipe.dropout,
    },
  }
}

const SCORES = [
  { header: 'COH', name: 'coh', digits: 1 },
  { header: 'COH-p', name: 'cohP', digits: 1 },
  { header: '% intact', name: 'intact', digits: 0 },
  { header: '% reordered', name: 'reordered', digits: 0 },
  { header: '% edges followed', name: 'edgesFollowed', digits: 0 },
  { header: 'self-BLEU', name: 'selfBleu', digits: 1 },
  { header: '% sound', name: 'sound', digits: 0 },
] as const

const scoresIn = (round: Round) => SCORES.filter(({ name }) => round[name] !== undefined)

function nextStep(data: string, model: string, { stage }: Preset): string {
  if (stage === 'order') return `parapanel train-corpg ${data} --preset documents --from ${model} --out MODEL`
  return `parapanel generate TEXTS --generator ${stage === 'sentences' ? 'rewrite' : 'corpg'} --model ${model}`
}

function reporters(unit: string): Pick<TrainRequest, 'onUpdate' | 'onValidating' | 'onRound' | 'onWarning'> {
  let [training, validating]: (Progress | undefined)[] = []
  let recentLoss: number | undefined
  return {
    onUpdate({ seen, documents, loss, device }, total) {
      training ??= startProgress(`Training on ${device}: ${unit}`, total, seen - documents)
      recentLoss = 0.9 * (recentLoss ?? loss) + 0.1 * loss
      training.update(seen, total, `loss ${recentLoss.toFixed(3)}`)
    },
    onValidating: (done, total) => (validating ??= startProgress('Validating', total, done)).update(done),
    onRound(round, best) {
      validating = undefined
      const scores = scoresIn(round).map(({ header, name, digits }) => `${header} ${round[name]!.toFixed(digits)}`)
      inform(`After ${round.seen.toLocaleString('en')} ${unit}s: ${scores.join(', ')}.${best ? ' Kept.' : ''}`)
    },
    onWarning: warn,
  }
}

function stopSignal(): AbortSignal {
  const stopping = new AbortController()
  void untilStopped().then(() => {
    inform('Saving and stopping…')
    stopping.abort(new ParaPanelError('unavailable', 'Stopped. The same command goes on from here.'))
  })
  return stopping.signal
}

async function runTrainCorpg(data: string, flags: TrainCorpgFlags): Promise<void> {
  const { out, variant, device, seed, validateEvery, diversity = defaultDiversity(variant) } = flags
  const sweeping = flags.epsilon.length > 1
  if (sweeping && (!readsGraph(variant) || flags.preset === 'sentences')) {
    const what = readsGraph(variant) ? 'A sentence paraphraser' : `The variant ${variant}`
    throw new ParaPanelError('invalid', `${what} reads no graph, so every epsilon gives the same model.`)
  }
  await readDataset(data)
  const preset = presetOf(flags)
  const start = await openStartingPoint({ ...flags, preset }, { onProgress: downloadReporter() })
  const python = ensurePython(inform, flags.python)
  const shared = {
    ...start,
    data,
    preset,
    variant,
    diversity,
    seed,
    validateEvery,
    python,
    device,
    signal: stopSignal(),
  }

  const runs = []
  for (const epsilon of flags.epsilon) {
    const folder = sweeping ? path.join(out, `epsilon-${epsilon}`) : out
    if (sweeping) inform(`Epsilon ${epsilon}`)
    const { rounds, documents, seconds } = await train({
      ...shared,
      ...reporters(preset.stage === 'sentences' ? 'sentence' : 'document'),
      folder,
      epsilon,
      // PyTorch may have CUDA where ONNX Runtime has not.
      withModels: (work) => withModels(device === 'cpu' ? 'cpu' : 'auto', work),
    })
    runs.push({ folder, epsilon, documents, seconds, rounds, best: bestRound(rounds) })
  }

  const model = runs.reduce((first, run) => ((run.best.coh ?? 0) > (first.best.coh ?? 0) ? run : first)).folder
  if (flags.json) return printJson({ model, runs })
  const rows = runs.flatMap((run) => (sweeping ? [run.best] : run.rounds).map((round) => ({ ...run, ...round, round })))
  await print(
    formatTable<(typeof rows)[number]>(rows, [
      { header: 'epsilon', value: ({ epsilon }) => String(epsilon) },
      { header: 'epochs', value: ({ seen, documents }) => seen / documents, digits: 2 },
      { header: 'loss', value: ({ loss }) => loss ?? undefined, digits: 3 },
      ...scoresIn(runs[0].best).map(({ name, ...column }) => ({ ...column, value: (row: Round) => row[name] })),
      { header: '', value: ({ folder, round, best }) => (folder === model && round === best ? 'chosen' : '') },
    ]),
  )
  const seconds = runs.flatMap((run) => Object.values(run.seconds)).reduce((sum, value) => sum + value, 0)
  await print(`\nTraining and validation took ${formatDuration(seconds)}.`)
  await print(`Next: ${nextStep(data, model, preset)}`)
}
