import { Option, type Command } from 'commander'
import type { AnalysisOptions } from '@/lib/ratings/analysis-options'
import { readBundle } from '@/lib/ratings/bundle/read-bundle'
import type { Evaluation } from '@/lib/ratings/evaluation'
import { parseScales } from '@/lib/ratings/files/parse-scales'
import { readRatings } from '@/lib/ratings/files/read-ratings'
import type { RepeatRule } from '@/lib/ratings/repeat-rules'
import { columnOption, commaList, encodingOption, type SharedOptions } from '../terminal/options'
import { warn } from '../terminal/progress'

export interface ReadingFlags extends Pick<SharedOptions, 'column'> {
  scale?: string[]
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
  const options = { scales, criteria, raters, repeated, systemSeparator, columns: column, encoding }
  return bundle ?? { evaluation: await readRatings(file, options) }
}
