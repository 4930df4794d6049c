import { Option, type Command } from 'commander'
import { USUAL_EPSILON } from '@/lib/ratings/analysis-options'
import { commaList, numberBetween, wholeNumber } from '../terminal/options'

const growingList = (text: string, previous: string[] = []) => [...new Set([...previous, ...commaList(text)])]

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
    .option('--by <column>', 'break the results down by a further column (repeatable, or a,b)', growingList)
    .option('--judge <a,b>', 'columns of --scores to put to the alt-test: can they stand in for raters?', growingList)
    .option(
      '--epsilon <e>',
      `how far a judge may trail a rater: 0.2 for experts, 0.1 for a crowd (default: ${USUAL_EPSILON})`,
      numberBetween(0, 1),
    )
    .option('--resamples <n>', 'bootstrap resamples, or 0 for no intervals (default: 1000)', wholeNumber(0))
    .option('--seed <n>', 'the seed of the resampling (default: 1)', wholeNumber(0))
