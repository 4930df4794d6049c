import { Option, type Command } from 'commander'
import type { AnalysisOptions } from '@/lib/ratings/analysis-options'
import { readBundle } from '@/lib/ratings/bundle/read-bundle'
import { columnsAsScores } from '@/lib/ratings/columns-as-scores'
import type { Evaluation } from '@/lib/ratings/evaluation'
import { fileKinds, parseKinds } from '@/lib/ratings/files/kinds/list'
import { parseScales } from '@/lib/ratings/files/parse-scales'
import { readRatings } from '@/lib/ratings/files/read-ratings'
import type { RepeatRule } from '@/lib/ratings/repeat-rules'
import { columnOption, commaList, encodingOption, type SharedOptions } from '../terminal/options'
import { warn } from '../terminal/progress'

export interface ReadingFlags extends Pick<SharedOptions, 'column'> {
  scale?: string[]
  kind?: string[]
  labelSeparator?: string
  scoreColumns?: string[]
  lowerIsBetter?: string[]
  criteria?: string[]
  raters?: string[]
  repeated?: RepeatRule
  systemSeparator?: string
  encoding?: string
}

const collect = (text: string, previous: string[] = []) => [...previous, text]

export const addReadingFlags = (command: Command): Command =>
  command
    .option(
      '--scale <[criterion=]min..max>',
      'the scale of all criteria or of one (repeatable; default: lowest to highest rating)',
      collect,
    )
    .option(
      '--kind <[criterion=]kind>',
      `the kind of all criteria or of one: ${fileKinds.join(', ')} (repeatable)`,
      collect,
    )
    .option('--label-separator <text>', 'with ;, the answer a;b is the labels a and b')
    .option(
      '--lower-is-better <a,b>',
      'scales or own scores on which less is better (repeatable)',
      (text, previous: string[] = []) => [...previous, ...commaList(text)],
    )
    .option('--score-columns <a,b>', 'columns of the ratings file that hold your own automatic scores', commaList)
    .option('--criteria <a,b>', 'for a wide file: the columns that each hold one criterion', commaList)
    .option('--raters <a,b>', 'for a wide file: the columns that each hold one rater', commaList)
    .addOption(
      new Option('--repeated <rule>', 'when a rater rated a text twice (default: refuse)').choices([
        'refuse',
        'first',
        'last',
        'mean',
      ]),
    )
    .option('--system-separator <text>', 'with +, the system a+b is a text that a and b share')
    .addOption(columnOption())
    .addOption(encodingOption())

/** The ratings of a file, or those of a bundle with the options that it was exported with. */
export async function readInput(
  file: string,
  flags: ReadingFlags,
): Promise<{ evaluation: Evaluation; options?: AnalysisOptions }> {
  const { criteria, raters, repeated, systemSeparator, column, encoding } = flags
  const scales = parseScales(flags.scale ?? [])
  const bundle = await readBundle(() => file)
  if (bundle && scales.size > 0) warn('A bundle states its own scales, so --scale was not used.')
  const options = {
    scales,
    kinds: parseKinds(flags.kind ?? []),
    labelSeparator: flags.labelSeparator,
    criteria,
    raters,
    repeated,
    systemSeparator,
    columns: column,
    encoding,
  }
  return bundle ?? { evaluation: columnsAsScores(await readRatings(file, options), flags.scoreColumns ?? []) }
}
