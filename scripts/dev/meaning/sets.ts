import path from 'node:path'
import { mean } from 'simple-statistics'
import { groupBy } from '@/core/group-by'
import { seededRandom } from '@/core/random'
import type { TextPair } from '@/inference/metrics/metric'
import { plainForm, splitWords } from '@/inference/text/normalize'
import { openTable } from '@/lib/formats/read-table'
import { GERMAN_EDITS, looksFaithful, RULE_EDITS } from './rule-edits'

export interface Example extends TextPair {
  /** From 0 to 1: people's mean rating as a share of the scale, or a label. */
  kept: number
  /** The edit that spoils this pair. The pair before it is the faithful one that it was made from. */
  edit?: string
}

export interface DataSet {
  name: string
  /** People rated it on a scale, so it says what a score should mean, and not only which is higher. */
  rated: boolean
  examples: Example[]
}

async function readRows<Column extends string>(file: string, columns: Column[]) {
  const roles = Object.fromEntries(columns.map((column) => [column, { required: true }]))
  const rows: Record<Column, string>[] = []
  for await (const { values } of (await openTable(file, roles, { trusted: true })).rows) {
    rows.push(values as Record<Column, string>)
  }
  return rows
}

/**
 * In a seeded order, so that a larger sample holds a smaller one. Copies are left out, since they score 1 by rule, and
 * so are long pairs, since the models' time goes with the words.
 */
function shuffled<Pair extends TextPair>(pairs: Pair[], mostWords = 60): Pair[] {
  return pairs
    .filter(({ source, output }) => output && plainForm(source) !== plainForm(output))
    .filter(({ source, output }) => splitWords(`${source} ${output}`).length <= mostWords)
    .map((pair) => ({ pair, place: seededRandom(pair.source, pair.output)() }))
    .sort((a, b) => a.place - b.place)
    .map(({ pair }) => pair)
}

async function ratings(file: string, criterion: string, [lowest, highest]: number[]): Promise<Example[]> {
  const rows = await readRows(file, ['source', 'output', 'criterion', 'score'])
  const byPair = groupBy(
    rows.filter((row) => row.criterion === criterion),
    ({ source, output }) => `${source}\n${output}`,
  )
  return [...byPair.values()].map((own) => {
    const kept = (mean(own.map(({ score }) => Number(score))) - lowest) / (highest - lowest)
    return { source: own[0].source, output: own[0].output, kept }
  })
}

async function paws(file: string): Promise<Example[]> {
  const rows = await readRows(file, ['source', 'output', 'is_paraphrase'])
  return rows.map(({ source, output, is_paraphrase }) => ({ source, output, kept: Number(is_paraphrase) }))
}

const withFaithful = ({ source, output }: TextPair, edit: string, spoilt: string): Example[] => [
  { source, output, kept: 1 },
  { source, output: spoilt, kept: 0, edit },
]

/** Takes one of each list in turn, so that any sample has every kind of edit. */
const interleave = (lists: Example[][][]): Example[] =>
  lists[0].flatMap((_, turn) => lists.flatMap((list) => list[turn] ?? []))

async function demetr(file: string): Promise<Example[]> {
  const items = [...groupBy(await readRows(file, ['item', 'system', 'source', 'output']), ({ item }) => item).values()]
  const edited = items.map(([faithful, { system, output }]) => ({ ...faithful, edit: system, spoilt: output }))
  const byEdit = [...groupBy(edited, ({ edit }) => edit).values()]
  // Each kind starts at another place, since all kinds were made from the same sentences.
  return interleave(
    byEdit.map((own, kind) =>
      shuffled(own, 50)
        .slice(15 * kind)
        .map((pair) => withFaithful(pair, pair.edit, pair.spoilt)),
    ),
  )
}

async function ruleEdits(file: string): Promise<Example[]> {
  const rows = await readRows(file, ['sentence', 'paraphrase'])
  const pairs = rows.map(({ sentence, paraphrase }) => ({ source: sentence, output: paraphrase }))
  const bySource = groupBy(shuffled(pairs.filter(({ source, output }) => looksFaithful(source, output)), 44), ({ source }) => source) // prettier-ignore
  const faithful = [...bySource.values()].map(([first]) => first).filter(({ output }) => !/["“”]/.test(output))
  return interleave(
    Object.entries(RULE_EDITS).map(([name, edit]) => {
      const made: Example[][] = []
      for (const pair of faithful) {
        const spoilt = edit(pair.output, made.length)
        if (spoilt) made.push(withFaithful(pair, name, spoilt))
      }
      return made
    }),
  )
}

/** The sets that the weights are fitted on, all English. `share` scales the size of each sample. */
export async function readSets(folder: string, share: number): Promise<DataSet[]> {
  const [rated, pairs] = ['ratings', 'pairs'].map((part) => (file: string) => path.join(folder, part, file))
  const sets: [name: string, rated: boolean, size: number, examples: Example[]][] = [
    ['parabank', true, 180, shuffled(await ratings(rated('parabank.csv.gz'), 'similarity', [0, 100]), 50)],
    ['sulem', true, 140, shuffled(await ratings(rated('sulem.csv.gz'), 'meaning', [1, 5]), 50)],
    ['formality', true, 180, shuffled(await ratings(rated('formality.csv.gz'), 'content', [0, 100]))],
    ['simplikert', true, 60, shuffled(await ratings(rated('simplikert.csv'), 'adequacy', [1, 5]), 70)],
    ['paws', false, 180, shuffled(await paws(pairs('paws-en.csv')), 50)],
    ['demetr', false, 80, await demetr(pairs('meaning-edits-en.csv'))],
    ['rule-edits', false, 120, await ruleEdits(pairs('translations-en.csv.gz'))],
  ]
  return sets.map(([name, rated, size, examples]) => {
    return { name, rated, examples: examples.slice(0, 2 * Math.round((size * share) / 2)) }
  })
}

/** Two small German sets, which are only tried: the ten rated pairs of a paper, and news that rules have spoilt. */
export async function readGermanSets(folder: string): Promise<DataSet[]> {
  const table = await readRows(path.join(folder, 'pairs/paper-table-1-de.csv'), ['source', 'output', 'printed_cs'])
  const news = shuffled(await readRows(path.join(folder, 'pairs/paraphrases-de.csv'), ['source', 'output']), 30)
  const edited = Object.entries(GERMAN_EDITS).flatMap(([name, edit]) =>
    news
      .flatMap((pair, turn) => {
        // Where the rule fits the source too, the source has what the edit takes away.
        const spoilt = edit(pair.source, turn) && edit(pair.output, turn)
        return spoilt ? [withFaithful(pair, name, spoilt)] : []
      })
      .slice(0, 8),
  )
  const rated = table.map(({ source, output, printed_cs }) => ({ source, output, kept: Number(printed_cs) }))
  return [
    { name: 'table-1', rated: true, examples: rated },
    { name: 'news', rated: false, examples: edited.flat() },
  ]
}
