import { Option, type Command } from 'commander'
import { sheetMeanings } from '@/lib/formats/sheet'
import type { AnalysisOptions } from '@/lib/ratings/analysis-options'
import { readBundle } from '@/lib/ratings/bundle/read-bundle'
import { columnsAsScores } from '@/lib/ratings/columns-as-scores'
import type { Evaluation } from '@/lib/ratings/evaluation'
import { describeRatings } from '@/lib/ratings/files/describe-ratings'
import { fileKinds } from '@/lib/ratings/files/kinds/list'
import { readRatings } from '@/lib/ratings/files/read-ratings'
import { parseTypedOptions, type TypedOptions } from '@/lib/ratings/files/typed-options'
import { addLayoutOptions, layoutOf, type LayoutFlags } from '../terminal/layout-options'
import { columnOption, commaList, encodingOption, type SharedOptions } from '../terminal/options'
import { inform, warn } from '../terminal/progress'

export interface ReadingFlags extends Pick<SharedOptions, 'column'>, LayoutFlags, TypedOptions {
  scoreColumns?: string[]
  lowerIsBetter?: string[]
}

const collect = (text: string, previous: string[] = []) => [...previous, text]

export const addReadingFlags = (command: Command): Command =>
  addLayoutOptions(command, sheetMeanings)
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
    .option(
      '--labels <[criterion=]a,b,c>',
      'answers as words, from the lowest point, which is 1 unless --scale says otherwise (repeatable)',
      collect,
    )
    .option('--missing <code>', 'a value that means no rating, such as 99 (repeatable)', collect)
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
      new Option('--rows <what>', 'raters: a survey, with a row per rater and a column per text').choices([
        'ratings',
        'raters',
      ]),
    )
    .option(
      '--pattern <pattern>',
      'what the headers of the ratings say, such as {item}_{system} or {criterion}_{rater}',
    )
    .option(
      '--texts <a,b>',
      'for a survey: the columns that hold ratings (default: found by their contents)',
      commaList,
    )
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
  const options = parseTypedOptions({ ...flags, ...layoutOf(flags), columns: flags.column })
  const bundle = await readBundle(() => file)
  if (bundle && flags.scale) warn('A bundle states its own scales, so --scale was not used.')
  if (bundle) return bundle
  const account: string[] = []
  const read = await readRatings(file, { ...options, advice: 'command', onRead: (columns) => account.push(columns) })
  const evaluation = columnsAsScores(read, flags.scoreColumns ?? [])
  for (const sentence of [...account, ...describeRatings(evaluation)]) inform(sentence)
  return { evaluation }
}
