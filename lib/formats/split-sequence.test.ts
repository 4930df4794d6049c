import { expect, test } from 'vitest'
import { limits } from './limits'
import { sharesLines, splitSequence } from './split-sequence'
import { collect } from './testing/uploads'

const record = (id) =>
  `{'url': '${id}', 'ids': [1, (2,)], 'raw_content': 'It\\'s "{here}" \\\\', 'title': "A sign says {'url' and }{"}`
const read = async (pieces) =>
  (await collect(splitSequence(pieces))).map((found) => ('broken' in found ? found.broken : found.value.url))

test('records and their lines do not depend on where the text is cut', async () => {
  const text = `${record('a')}${record('b')},\n\n{\n "url": "c", "n": 9007199254740993\n}\n${record('d')}\n\`\`\`\n`
  for (const pieces of [[text], [...text]]) {
    expect(await collect(splitSequence(pieces))).toMatchObject([
      { line: 1, value: { url: 'a', raw_content: 'It\'s "{here}" \\', title: "A sign says {'url' and }{" } },
      { line: 1, value: { url: 'b' } },
      { line: 3, value: { url: 'c', n: '9007199254740993' } },
      { line: 6, value: { url: 'd' } },
    ])
  }
})

test('a record that is cut short anywhere costs no other record, wherever it stands', async () => {
  const damage = (number) => `record ${number} cannot be read: it is damaged or cut short.`
  for (let length = 1; length < record('x').length; length++) {
    const cut = record('x').slice(0, length)
    const text = cut + record('a') + cut + record('b') + record('c') + cut
    for (const pieces of [[text], text.match(/.{1,7}/g)]) {
      expect(await read(pieces), cut).toEqual([damage(1), 'a', damage(3), 'b', 'c', damage(6)])
    }
  }
})

test('code in a record is never run', async () => {
  expect(await read([`{'url': __import__('os').getcwd()}${record('a')}`])).toEqual([
    expect.stringContaining('damaged'),
    'a',
  ])
})

test('it streams, and passes over a record that never ends', async () => {
  function* endless() {
    yield "{'url': 'a', 'raw_content': '"
    for (let length = 0; length < 1.2 * limits.recordCharacters; length += 1e6) yield 'x'.repeat(1e6)
    for (;;) yield record('b')
  }
  const records = splitSequence(endless())
  expect((await records.next()).value.broken).toContain('longer than')
  expect((await records.next()).value.value.url).toBe('b')
})

test.each([
  [record('a') + record('b'), true],
  ['{"text": "a"} {"text": "b"}', true],
  [record('a').slice(0, 40) + record('b'), true],
  [record('a').slice(40) + record('b'), true],
  [`${record('a')}\n${record('b')}`, false],
  ['{"pairs": [{"source": "}{\\"", "output": "a"}, {"source', false],
  ['{name} {surname} went home.', false],
  ['source,output\na,b', false],
])('whether records share a line in %s', (start, expected) => {
  expect(sharesLines(start)).toBe(expected)
})
