import { Readable } from 'node:stream'
import iconv from 'iconv-lite'
import { expect, test } from 'vitest'
import { decode, type DecodeOptions, UNDECODABLE } from './decode'
import { collect, upload } from './testing/uploads'

const read = async (bytes: Uint8Array, size?: number, options: DecodeOptions = {}) =>
  (await collect(decode('f', Readable.from(upload('f', bytes, size).stream), options))).join('')

const late = `${'plain words\n'.repeat(20)}Größe`

test.each([
  ['utf-8', false],
  ['utf-8', true],
  ['utf-16le', true],
  ['utf-16be', true],
  ['utf-32le', true],
  ['windows-1252', false],
] as const)('%s (mark: %s) reads the same however it is cut into chunks', async (encoding, addBOM) => {
  for (const text of ['Größe', 'Fiat,città è così\n„groß“', late]) {
    const bytes = iconv.encode(text, encoding, { addBOM })
    for (const size of [1, 7, 65_536]) expect(await read(bytes, size)).toBe(text)
  }
})

test('a replacement character in the file stays, and a byte that is no character is marked', async () => {
  const text = `${late} \ufffd\n`
  for (const size of [1, 65_536]) expect(await read(Buffer.from(text), size)).toBe(text)
  const damaged = Buffer.from([...Buffer.from('Größe\n'), 0xf6, 0x0a])
  expect(await read(damaged, 7, { encoding: 'utf-8' })).toBe(`Größe\n${UNDECODABLE}\n`)
})

test('a stray NUL does not make a file UTF-16', async () => {
  const text = 'a,Die Größe ist schön.\0,Das Maß ist gut.\n'
  expect(await read(Buffer.from(text))).toBe(text)
})

test('UTF-8 is read as such however late its first accent comes', async () => {
  const text = `${'plain words\n'.repeat(100_000)}Größe`
  expect(await read(Buffer.from(text), 65_536)).toBe(text)
})
