import { counted } from '@/core/counted'
import { ParaPanelError } from '@/core/error'
import { countReferences } from '@/inference/metrics/references'
import { lookAlikes } from '@/lib/formats/look-alikes'
import { readAlignedPairs } from '@/lib/formats/read-aligned'
import { type PairRecord, readPairs } from '@/lib/formats/read-pairs'
import { quotedList } from '@/lib/formats/roles'
import { warn } from '../terminal/progress'
import { type ReadingFlags, startReading } from '../terminal/reading'
import { spool, type Spool } from '../terminal/spool'

export interface InputFlags extends ReadingFlags {
  source?: string
  references?: string[]
}

export type Pair = Pick<PairRecord, 'item' | 'system' | 'source' | 'output' | 'references' | 'columns'>

export interface Input extends Spool<Pair> {
  /** How many references each pair has that has any. */
  referenceCount?: number | 'var'
  systems: Set<string>
}

/** Enough for a model to batch by length, and few enough to show progress. */
const PAIRS_PER_CHUNK = 512
/** Items and systems are remembered only up to here, so that memory does not grow with the file. */
const MOST_REMEMBERED = 10_000

function open(files: string[], flags: InputFlags) {
  const { source, references = [] } = flags
  if (source) {
    const { options, tell } = startReading(flags)
    const inFiles = references.length > 0 ? ` The references are in ${quotedList(references)}.` : ''
    return {
      records: readAlignedPairs(source, files, { ...options, references }),
      tell: (contents: string) =>
        tell(`Read as line-aligned text, with the sources in ${quotedList([source])}.${inFiles} ${contents}`),
    }
  }
  if (files.length > 1) {
    throw new ParaPanelError(
      'invalid',
      'Give one file of pairs, or name the sources of several output files with --source.',
    )
  }
  const chosen = Object.fromEntries(references.map((header, at) => [`reference${at + 1}`, header]))
  const { options, tell } = startReading({ ...flags, column: { ...flags.column, ...chosen } }, { keepsFurther: true })
  return { records: readPairs(files[0], options), tell }
}

/** Reads all pairs before any is scored, and says what it found. */
export async function readInput(files: string[], flags: InputFlags): Promise<Input> {
  const { records, tell } = open(files, flags)
  // Null once the item has been reported.
  const sources = new Map<string, string | null>()
  const systems = new Set<string>()
  let [reported, referenced] = [0, 0]
  let referenceCount: Input['referenceCount']

  async function* pairs(): AsyncGenerator<Pair> {
    for await (const { file, line, item, system, source, output, references, columns } of records) {
      const first = sources.get(item)
      if (first === undefined && sources.size < MOST_REMEMBERED) sources.set(item, source)
      if (first && first !== source && reported++ < 5) {
        warn(`${file}, line ${line}: item ${item} had another source before. Each row is scored against its own.`)
        sources.set(item, null)
      }
      if (systems.size < MOST_REMEMBERED) systems.add(system)
      const pair = { item, system, source, output, references, columns }
      referenceCount = countReferences(referenceCount, pair)
      if (references?.length) referenced++
      yield pair
    }
  }
  const input = await spool(pairs(), PAIRS_PER_CHUNK)

  const atLeast = (count: number, unit: string) => (count === MOST_REMEMBERED ? 'at least ' : '') + counted(count, unit)
  const names = systems.size > 1 ? ` (${quotedList([...systems])})` : ''
  const found = `${counted(input.count, 'pair')} of ${atLeast(sources.size, 'item')} and ${atLeast(systems.size, 'system')}${names}`
  const each = referenceCount === 'var' ? 'references, in varying numbers' : counted(referenceCount ?? 0, 'reference')
  const who =
    referenced === input.count
      ? 'Each has'
      : `${referenced.toLocaleString('en')} of them ${referenced === 1 ? 'has' : 'have'}`
  tell(`Found ${found}.${referenced > 0 ? ` ${who} ${each}.` : ''}`)
  lookAlikes('systems', systems).forEach((note) => warn(note))
  return { ...input, referenceCount, systems }
}
