import { gzipSync } from 'node:zlib'
import { parse } from 'csv-parse/sync'
import { stringify } from 'csv-stringify/sync'
import fc from 'fast-check'
import iconv from 'iconv-lite'
import { expect, test } from 'vitest'
import { ParaPanelError } from '@/core/error'
import { readPairs } from './read-pairs'
import { cleanCell } from './read-table'
import { readTexts } from './read-texts'
import type { Upload } from './spool'
import { bytesOf, collect, upload } from './testing/uploads'
import { toCsv } from './write-csv'
import { tableFile, tableFormats } from './write-table'

const seeded = (numRuns: number) => ({ seed: 20_240_517, numRuns })
const headers = ['item', 'system', 'source', 'output']

const awkward = [
  '"',
  "'",
  ',',
  ';',
  '\t',
  '|',
  '\n',
  ' ',
  '=',
  '+',
  '-',
  '@',
  '\\',
  '{',
  ']',
  'NA',
  '007',
  '1e3',
  '=1+1',
  '<script>',
  '50% & $x_1$',
  '_x0041_',
  '\x1b',
  'ü',
  '😀',
  '原',
  'a',
]
const anyText = fc
  .string({ unit: fc.oneof(fc.constantFrom(...awkward), fc.string({ unit: 'grapheme', maxLength: 1 })), maxLength: 12 })
  .map(cleanCell)
const name = anyText.filter(Boolean)
const table = fc.array(fc.tuple(name, name, name, anyText), { minLength: 1, maxLength: 6 })

const read = async (file: Upload) =>
  (await collect(readPairs(file))).map(({ item, system, source, output }) => [item, system, source, output])

test.each(tableFormats)('what we export as %s is imported unchanged', async (format) => {
  await fc.assert(
    fc.asyncProperty(table, async (rows) => {
      const file = await tableFile('pairs', format, headers, rows)
      expect(await read(upload(file.name, await bytesOf(file.body)))).toEqual(rows)
    }),
    seeded(format === 'xlsx' ? 60 : 300),
  )
})

test('no text in our CSV begins like a formula, and numbers stay numbers', () => {
  fc.assert(
    fc.property(anyText, (text) => {
      const [, [cell, number]] = parse(toCsv(['a', 'b'], [[text, -2.5]]), { bom: true })
      expect(cell).not.toMatch(/^\s*([=+@]|-(?!\d+(\.\d+)?$))/)
      expect(number).toBe('-2.5')
    }),
    seeded(500),
  )
})

test('separator, line end, encoding, gzip and the size of the pieces change nothing', async () => {
  const unguarded = table.filter((rows) => rows.flat().every((cell) => !cell.startsWith("'")))
  const saving = fc.record({
    delimiter: fc.constantFrom(',', ';', '\t'),
    lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
    encoding: fc.constantFrom('utf-8', 'utf-16le', 'utf-16be', 'utf-32le'),
    quoted: fc.boolean(),
    gzip: fc.boolean(),
    size: fc.integer({ min: 1, max: 40 }),
  })
  await fc.assert(
    fc.asyncProperty(unguarded, saving, async (rows, { delimiter, lineEnd, encoding, quoted, gzip, size }) => {
      const text = stringify([headers, ...rows], { delimiter, quoted }).replaceAll('\n', lineEnd)
      const bytes = iconv.encode(text, encoding, { addBOM: true })
      expect(await read(upload('pairs.csv', gzip ? gzipSync(bytes) : bytes, size))).toEqual(rows)
    }),
    seeded(300),
  )
})

test('characters and line ends survive the borders between blocks of a long file', async () => {
  const rows = Array.from({ length: 6000 }, (_, at) => [`${at}`, 'a', `ü😀原${'x'.repeat(at % 7)}`, `"ß"\n${at}`])
  const objects = rows.map((row) => Object.fromEntries(headers.map((header, at) => [header, row[at]])))
  for (const content of [toCsv(headers, rows), JSON.stringify(objects)]) {
    for (const size of [1021, 32_769]) expect(await read(upload('pairs', content, size))).toEqual(rows)
  }
})

test('any bytes give records or a message, and never a crash', async () => {
  const pieces = [
    ...awkward,
    'source,output\n',
    'text',
    '{"text":',
    '{"source":"a","output":',
    '[',
    '}',
    '\0',
    '\r',
    'sep=',
    '```',
    'PK\x03\x04',
  ]
  const content = fc.oneof(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 25 }), fc.uint8Array())
  await fc.assert(
    fc.asyncProperty(content, fc.constantFrom('a.csv', 'a.json', 'a.jsonl', 'a.txt'), async (bytes, file) => {
      for (const reader of [readPairs, readTexts]) {
        const outcome = await collect<object>(reader(upload(file, bytes))).catch((error: unknown) => error)
        if (!Array.isArray(outcome))
          expect(outcome).toSatisfy((error) => error instanceof ParaPanelError && error.message.startsWith(file))
      }
    }),
    seeded(1500),
  )
})
