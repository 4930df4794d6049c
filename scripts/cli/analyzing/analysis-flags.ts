import { Option, type Command } from 'commander'
import { commaList, wholeNumber } from '../terminal/options'

/** Each of these has the name of a field of `analysisOptions`, which checks it. */
export const addAnalysisFlags = (command: Command): Command =>
  command
    .addOption(
      new Option('--normalize <how>', 'z: z-scores per rater; unit: the scale mapped to 0..1').choices([
        'none',
        'unit',
        'z',
      ]),
    )
    .addOption(
      new Option('--excluded <how>', "whether excluded raters' ratings count (default: omit)").choices([
        'omit',
        'include',
      ]),
    )
    .option(
      '--assist <a,b>',
      'columns of --scores that sharpen the estimates; its unrated rows are the pool',
      commaList,
    )
    .option('--resamples <n>', 'bootstrap resamples, or 0 for no intervals (default: 1000)', wholeNumber(0))
    .option('--seed <n>', 'the seed of the resampling (default: 1)', wholeNumber(0))
