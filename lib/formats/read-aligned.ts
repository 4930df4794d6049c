import path from 'node:path'
import { ParaPanelError } from '@/core/error'
import { decode } from './decode'
import { splitLines } from './lines'
import { errorAt, errorIn } from './place'
import type { PairRecord } from './read-pairs'
import { cellFault, cleanCell, type ReadOptions } from './read-table'
import { referenceLimits } from './references'
import { type Input, inputName, unpack } from './unpack'

type Options = Pick<ReadOptions, 'encoding' | 'onWarning'>

/** Every line of a text file, empty ones included, since their position is what aligns them. */
export async function readLines(input: Input, options: Options = {}): Promise<string[]> {
  const lines: string[] = []
  for await (const file of unpack(input)) {
    if ('workbook' in file || file.member !== undefined) {
      throw errorIn(inputName(input), 'line-aligned text must be one plain text file.')
    }
    for await (const next of splitLines(decode(file.name, file.bytes, options))) {
      const place = { file: file.name, line: next.line }
      if ('broken' in next) throw errorAt(place, next.broken)
      const fault = cellFault(next.text)
      if (fault) throw errorAt(place, `the text ${fault}`)
      lines.push(cleanCell(next.text))
    }
  }
  return lines
}

/** A system is named after its file: `runs/sow-reap.txt.gz` is `sow-reap`. */
export const systemOfFile = (file: string): string =>
  path.basename(file).replace(/(\.(txt|text|out|hyp))?(\.gz)?$/i, '') || file

/** One output for each source. Empty lines beyond the last source do not count. */
export async function readOutputLines(
  input: Input,
  sources: { name: string; count: number; unit?: string },
  options: Options = {},
  what = 'output',
) {
  const lines = await readLines(input, options)
  while (lines.length > sources.count && lines.at(-1) === '') lines.pop()
  if (lines.length === sources.count) return lines
  const counted = (count: number, unit = 'line') => `${count} ${unit}${count === 1 ? '' : 's'}`
  throw new ParaPanelError(
    'invalid',
    `${sources.name} has ${counted(sources.count, sources.unit)}, but ${inputName(input)} has ${counted(lines.length)}. ` +
      `Line-aligned text needs one ${what} for each source.`,
  )
}

/** Pairs from a file of sources and one file of outputs per system, where line k of each belongs to item k. So it does in each file of `references`. */
export async function* readAlignedPairs(
  source: Input,
  outputs: Input[],
  options: Options & { references?: Input[] } = {},
): AsyncGenerator<PairRecord> {
  const name = inputName(source)
  const sources = await readLines(source, options)
  while (sources.at(-1) === '') sources.pop()
  if (sources.length === 0) throw errorIn(name, 'the file is empty.')
  const { references: files = [] } = options
  if (files.length > referenceLimits.count)
    throw errorIn(name, `a source may have ${referenceLimits.count} references at most.`)
  const references: string[][] = []
  for (const input of files)
    references.push(await readOutputLines(input, { name, count: sources.length }, options, 'line'))
  const further = (at: number) =>
    files.length > 0 && { references: references.map((lines) => lines[at]).filter(Boolean) }
  const names = outputs.map(inputName)
  const namesDiffer = new Set(names.map(systemOfFile)).size === names.length
  for (const input of outputs) {
    const file = inputName(input)
    const system = namesDiffer ? systemOfFile(file) : file
    const lines = await readOutputLines(input, { name, count: sources.length }, options)
    for (const [at, output] of lines.entries()) {
      const line = at + 1
      if (sources[at]) yield { file, line, item: String(line), system, source: sources[at], output, ...further(at) }
      else if (output) throw errorAt({ file: name, line }, `the source is empty, but ${file} has an output for it.`)
    }
  }
}
