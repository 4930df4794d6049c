import { isDeepStrictEqual } from 'node:util'
import { flagPair } from '@/inference/metrics/flags'
import { plainWords } from '@/inference/text/normalize'
import type { Prisma, Tx } from '../db/client'
import type { System } from '../db/generated/client'
import { errorAt, quoted } from '../formats/place'
import type { PairRecord } from '../formats/read-pairs'
import type { Added } from './add-texts'
import { extraLength, inChunks } from './chunks'
import { hideNewOutputs, type Destination } from './destination'
import type { Extras } from './extras'
import { type IndexedSource, SourceIndex } from './source-index'
import { storePairs } from './store-texts'

/** `detail` is plain JSON that stays with the output, such as a mined pair's articles. */
export type NewPair = PairRecord & { detail?: Prisma.InputJsonValue }

/** More systems than any evaluation has. A file with more has its columns mixed up. */
const MAX_SYSTEMS = 2000

/**
 * Adds outputs, with any sources and systems that are new. Outputs that the data set already holds are left as they
 * are, and one that contradicts it throws.
 */
export async function addPairs(
  { dataset, step, hides }: Destination,
  records: AsyncIterable<NewPair> | Iterable<NewPair>,
  extras: Extras,
  onWarning?: (message: string) => void,
): Promise<Added> {
  const added = { sources: 0, outputs: 0, repeated: 0 }
  const index = new SourceIndex(dataset.id)
  const systemOf = systemFinder(dataset.id, hides)
  const respelled = new Set<string>()

  async function addChunk(tx: Tx, chunk: NewPair[]): Promise<void> {
    const pairs = await storePairs(tx, dataset.projectId, chunk)
    await index.load(
      tx,
      chunk.flatMap(({ item, numbered }) => (numbered ? [] : [item])),
      chunk.flatMap(({ numbered }, at) => (numbered ? [pairs[at].sourceTextId] : [])),
    )
    await extras.begin(tx)
    const outputs: { record: NewPair; source: IndexedSource; systemId: number; pairId: number; columns?: object }[] = []
    for (const [at, record] of chunk.entries()) {
      const { id: pairId, sourceTextId } = pairs[at]
      const { id: systemId, settings } = await systemOf(tx, record)
      const known = record.numbered
        ? bestFit(index, index.withText(sourceTextId), { ...record, systemId, pairId })
        : index.withItem(record.item)
      const source = known ?? (await index.add(record.numbered ? undefined : record.item, sourceTextId))
      if (source.textId !== sourceTextId) {
        await requireSameSource(tx, record, source.textId)
        respelled.add(record.item)
      }
      extras.forSource(source, record)
      if (source.pairs.get(systemId) === pairId) {
        added.repeated++
        const stored = source.outputs.get(systemId)
        if (stored) extras.forOutput(source, stored, record)
      } else if (source.pairs.has(systemId)) {
        const cause = `item ${quoted(record.item)} already has another output of the system ${quoted(record.system)}.`
        throw errorAt(record, `${cause} Give one of them another system or item.`)
      } else if (settings) {
        throw errorAt(
          record,
          `the system ${quoted(record.system)} was generated here. Give uploaded outputs another name.`,
        )
      } else {
        source.pairs.set(systemId, pairId)
        outputs.push({ record, source, systemId, pairId, columns: extras.ofNewOutput(source, record) })
      }
    }
    added.sources += await index.save()
    const saved = await tx.$queryRaw<{ id: number }[]>`
      INSERT INTO "Output" ("sourceId", "systemId", "pairId", flag, detail, columns)
      SELECT source, system, pair, flag, detail::jsonb, columns::jsonb FROM unnest(
        ${outputs.map(({ source }) => source.id)}::int[],
        ${outputs.map(({ systemId }) => systemId)}::int[],
        ${outputs.map(({ pairId }) => pairId)}::int[],
        ${outputs.map(({ record }) => flagPair(record)[0] ?? null)}::text[],
        ${outputs.map(({ record }) => JSON.stringify(record.detail) ?? null)}::text[],
        ${outputs.map(({ columns }) => JSON.stringify(columns) ?? null)}::text[]
      ) WITH ORDINALITY AS added(source, system, pair, flag, detail, columns, place) ORDER BY place
      RETURNING id`
    // Ids are given out in the order of insertion.
    const ids = saved.map(({ id }) => id).sort((a, b) => a - b)
    for (const [at, id] of ids.entries()) extras.scoreNewOutput(id, outputs[at].record)
    added.outputs += ids.length
    await extras.save(tx)
  }

  for await (const chunk of inChunks(
    records,
    (record) => record.source.length + record.output.length + extraLength(record),
  ))
    await step((tx) => addChunk(tx, chunk))
  if (respelled.size > 0) {
    const items = [...respelled].slice(0, 10).map(quoted).join(', ') + (respelled.size > 10 ? ' and more' : '')
    onWarning?.(
      `The source is spelled in more than one way for item ${items}. Each output is scored against its own row’s spelling.`,
    )
  }
  return added
}

/**
 * Without items, a pair joins an equal source that has it already, or else one that lacks this system's output. Equal
 * texts that one file gives different references stay apart.
 */
function bestFit(
  index: SourceIndex,
  equal: IndexedSource[],
  { systemId, pairId, references = [] }: { systemId: number; pairId: number; references?: string[] },
): IndexedSource | undefined {
  const agrees = (source: IndexedSource) =>
    references.length === 0 || source.references.length === 0 || isDeepStrictEqual(source.references, references)
  const fitting = (some: IndexedSource[]) =>
    some.find(({ pairs }) => pairs.get(systemId) === pairId) ?? some.find(({ pairs }) => !pairs.has(systemId))
  return fitting(equal.filter(agrees)) ?? fitting(equal.filter((source) => !index.isNew(source)))
}

/** Rows of one item may differ in quotes or tokenisation. If half the words differ, two files' ids have collided. */
async function requireSameSource(tx: Tx, record: PairRecord, textId: number): Promise<void> {
  const { body } = await tx.text.findUniqueOrThrow({ where: { id: textId }, select: { body: true } })
  const [first, second] = [body, record.source].map((text) => new Set(plainWords(text)))
  const shared = [...first].filter((word) => second.has(word)).length
  if (shared * 2 >= Math.max(first.size, second.size)) return
  throw errorAt(record, `item ${quoted(record.item)} already stands for another source: ${quoted(body)}.`)
}

/** Finds a record's system, or creates it. */
function systemFinder(datasetId: string, hides: boolean): (tx: Tx, record: PairRecord) => Promise<System> {
  const found = new Map<string, System>()
  return async (tx, record) => {
    const name = record.system
    if (found.has(name)) return found.get(name)!
    let system = await tx.system.findUnique({ where: { datasetId_name: { datasetId, name } } })
    // A generated system takes no uploaded outputs, and its batch may be adding some of its own.
    if (system && hides && !system.settings) await hideNewOutputs(tx, system.id)
    if (!system && (await tx.system.count({ where: { datasetId } })) >= MAX_SYSTEMS)
      throw errorAt(record, `there are more than ${MAX_SYSTEMS} systems. Is the right column the system?`, 'too-large')
    system ??= await tx.system.create({ data: { datasetId, name, ...(hides && { hiddenFrom: 0 }) } })
    found.set(name, system)
    return system
  }
}
