import { isDeepStrictEqual } from 'node:util'
import { db } from '../db/client'
import { extraCells } from '../formats/extra-columns'
import { scoreColumns, scoresIn, scoresProblem } from '../formats/own-scores'
import { errorAt, errorIn, quoted } from '../formats/place'
import { type ReadOptions, reject, type Table } from '../formats/read-table'
import { quotedList } from '../formats/roles'
import { extraLength, inChunks } from './chunks'
import type { Destination } from './destination'
import type { Bearer, Extras } from './extras'
import { requireSourceKey, type SourceKey, SourceMatcher } from './match-sources'
import type { OtherColumn } from './open-upload'
import { shown } from './shown'
import { findTexts } from './store-texts'

export interface ScoreRecord extends Bearer, SourceKey {
  system?: string
  output?: string
}

/** The rows of a table of scores. `others` says which of its columns are scores, and which are kept as text. */
export async function* readOwnScores(
  table: Table<string>,
  others: OtherColumn[],
  options: ReadOptions & { scores: string[]; system?: string },
): AsyncGenerator<ScoreRecord> {
  const headersOf = (wanted: OtherColumn['use']) =>
    others.filter(({ use }) => use === wanted).map(({ at, name }) => ({ name, header: table.headers[at] }))
  const [chosen, kept] = [headersOf('score').map(({ header }) => header), headersOf('column')]
  const { score: _score, ...roles } = table.positions
  const problem =
    scoresProblem(table.headers, options.scores, Object.values(roles) as number[]) ??
    (chosen.length === 0 && `no column holds scores. The columns are ${quotedList(table.headers)}.`)
  for await (const row of table.rows) {
    requireSourceKey(table)
    if (problem) throw errorIn(table.file, problem)
    const { file, line, headers, cells, values } = row
    const { scores, fault } = scoresIn(cells, scoreColumns(headers, chosen))
    const columns = extraCells(
      row,
      kept.map(({ name, header }) => ({ name, at: headers.indexOf(header) })),
    )
    const { item, source, output, system = options.system } = values
    if (fault) reject(row, fault, options)
    else yield { file, line, item, source, output, system, scores, columns }
  }
}

/** Gives a data set's outputs a researcher's own scores. Outputs that the records leave out keep theirs. */
export async function addOwnScores(
  { dataset, step }: Destination,
  records: AsyncIterable<ScoreRecord>,
  extras: Extras,
  onWarning: (message: string) => void,
): Promise<{ outputs: number }> {
  const systems = await db().system.findMany({ where: { datasetId: dataset.id, ...shown }, orderBy: { id: 'asc' } })
  const names = quotedList(systems.map(({ name }) => name))
  const matcher = new SourceMatcher(dataset)
  const seen = new Map<number, Bearer['scores']>()

  function systemOf(record: ScoreRecord): number | undefined {
    if (record.system !== undefined) return systems.find(({ name }) => name === record.system)?.id
    if (systems.length === 1) return systems[0].id
    if (systems.length === 0) throw errorIn(record.file, `"${dataset.name}" has no outputs that could have scores.`)
    throw errorAt(
      record,
      `the scores could be those of any of the systems ${names}. Add a column "system", or name the system.`,
    )
  }

  for await (const chunk of inChunks(records, (record) => extraLength(record) + (record.output?.length ?? 0))) {
    await step(async (tx) => {
      const matched = await matcher.match(tx, chunk)
      const texts = await findTexts(
        tx,
        dataset.projectId,
        chunk.flatMap(({ output }) => output ?? []),
      )
      const pairIds =
        texts.size > 0 ? matched.flatMap(([, sources]) => sources.flatMap(({ pairs }) => [...pairs.values()])) : []
      const pairs = await tx.$queryRaw<{ id: number; outputTextId: number }[]>`
        SELECT id, "outputTextId" FROM "Pair" WHERE id = ANY((SELECT ${[...new Set(pairIds)]}::int[])::int[])`
      const textOfPair = new Map(pairs.map(({ id, outputTextId }) => [id, outputTextId]))

      for (const [record, sources] of matched) {
        const systemId = systemOf(record) ?? 0
        const having = sources.filter(({ outputs }) => outputs.has(systemId))
        const textId = texts.get(record.output ?? '') ?? 0
        const same = having.filter(({ pairs }) => textOfPair.get(pairs.get(systemId)!) === textId)
        const item = quoted(sources[0].item)
        if (!systemId) matcher.leaveOut(record, `system ${quoted(record.system!)}. Its systems are ${names}`)
        else if (having.length === 0) matcher.leaveOut(record, `output of that system for item ${item}`)
        else if (record.output !== undefined && same.length === 0) matcher.doubt(record, `output for item ${item}`)
        for (const source of same.length > 0 ? same : having) {
          const output = source.outputs.get(systemId)!
          if (seen.has(output.id) && !isDeepStrictEqual(seen.get(output.id), record.scores))
            throw errorAt(
              record,
              `an earlier row has other scores for this output of item ${item}. Keep one row for each output.`,
            )
          if (!seen.has(output.id)) extras.forOutput(source, output, record)
          seen.set(output.id, record.scores)
        }
      }
      await extras.save(tx)
    })
  }
  matcher.finish(onWarning)
  return { outputs: seen.size }
}
