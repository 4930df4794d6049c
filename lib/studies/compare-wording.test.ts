import { expect, test } from 'vitest'
import { seededRandom } from '@/core/random'
import { compareWording } from './compare-wording'
import { readDesign } from './design'
import { diffWords } from './diff-words'
import { protocolDesign, protocolNames } from './protocols/list'

const marked = (pieces) =>
  pieces.map(({ text, change }) => ({ same: text, removed: `[-${text}]`, added: `[+${text}]` })[change]).join('')
const without = (pieces, left) => pieces.flatMap(({ text, change }) => (change === left ? [] : text)).join('')

test.each([
  [
    'Judge the very first text only.',
    'Judge the whole second text only.',
    'Judge the [-very first][+whole second] text only.',
  ],
  ['One.\nThree.\n', 'One.\nTwo.\nThree.\n', 'One.\n[+Two.\n]Three.\n'],
  [
    'Is the text easy to read?',
    'Could a native speaker have written the words?',
    '[-Is the text easy to read?][+Could a native speaker have written the words?]',
  ],
  ['请评价这个句子', '请仔细评价这个句子', '请[+仔细]评价这个句子'],
])('%j becomes %j', (before, after, expected) => {
  expect(marked(diffWords(before, after))).toBe(expected)
})

test('a diff always holds both texts whole, however much has changed', () => {
  const random = seededRandom('diff')
  const parts = ['a', 'the', 'Größe', ' ', ' ', ' ', '\n', '.', '👩‍🔬', 'نص']
  const text = (length) => Array.from({ length }, () => parts[Math.floor(random() * parts.length)]).join('')
  for (const length of [0, 1, 3000, ...Array(100).fill(30)]) {
    const [before, after] = [text(length), text(length + 2)]
    const pieces = diffWords(before, after)
    expect([without(pieces, 'added'), without(pieces, 'removed')]).toEqual([before, after])
  }
})

test('only what raters read differently is listed, and a renamed criterion is still the same one', async () => {
  const before = readDesign(protocolDesign('document', 'en'))
  const [first, second, third] = before.criteria
  const criteria = [
    { ...second, name: 'renamed', labels: { ...second.labels, 3: 'Middling' } },
    first,
    { kind: 'text', name: 'why', label: 'Reason', question: 'Why?' },
  ]
  const after = readDesign({
    ...before,
    name: 'Main',
    seed: 9,
    criteria,
    guidelines: `${before.guidelines}\r\nBe quick.`,
  })
  const changes = await compareWording(before, after)
  expect(changes.map(({ part, change }) => `${part} ${change}`)).toEqual([
    'Guidelines changed',
    `${second.label}: answers changed`,
    'Reason added',
    `${third.label} removed`,
  ])
  expect(marked(changes[1].pieces)).toContain('[+Middling]')
})

test.each(protocolNames)('every question of %s shows up in a translation', async (name) => {
  const [english, german] = ['en', 'de'].map((language) => readDesign(protocolDesign(name, language)))
  expect(await compareWording(english, english)).toEqual([])
  const now = (await compareWording(english, german)).map(({ pieces }) => without(pieces, 'removed')).join('\n')
  for (const { question } of german.criteria) expect(now).toContain(question)
})
