import { Command, Option } from 'commander'
import { PRESETS } from '@/inference/corpg/presets'
import { VARIANTS } from '@/inference/models/corpg'
import { commaList, jsonOption, numberBetween, wholeNumber } from './terminal/options'
import type { TrainCorpgFlags } from './terminal/run-train-corpg'

const epsilons = (text: string) => [...new Set(commaList(text).map(numberBetween(0, 1)))]
const lambdas = (text: string) => text.split(',').map(numberBetween(0, 100))

export const trainCorpgCommand = new Command('train-corpg')
  .description('train CoRPG with PyTorch, which it sets up if need be; the same command resumes')
  .argument('<data>', 'a folder from prepare-corpg')
  .requiredOption('--out <folder>', 'where to write the model')
  .addOption(
    new Option('--preset <name>', "start from a small T5 model, or from scratch at the paper's sizes")
      .choices(Object.keys(PRESETS))
      .default('t5'),
  )
  .option('--base <id>', 'another T5 checkpoint; the paper preset takes only its vocabulary')
  .addOption(
    new Option('--variant <name>', 'the model, an ablation or the baseline').choices(VARIANTS).default('corpg'),
  )
  .option('--epsilon <a,b>', 'the least probability of an edge; several give one model each', epsilons, [0.5])
  .option('--diversity <a,b>', 'the extra loss of new words, new word pairs, …; 0 for none (default: 2,1)', lambdas)
  .option('--epochs <n>', 'passes over the data; raise it to train further', wholeNumber(1))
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
  .action(async (data: string, flags: TrainCorpgFlags) => {
    const { runTrainCorpg } = await import('./terminal/run-train-corpg')
    await runTrainCorpg(data, flags)
  })
