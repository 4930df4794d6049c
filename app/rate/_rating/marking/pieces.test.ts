import { expect, test } from 'vitest'
import { piecesOf, textOf } from './pieces'

const wordsIn = (text) => piecesOf(text).flatMap(({ text, blank }) => (blank ? [] : text))

test('counts code points, and keeps an emoji or an accented letter whole', () => {
  const text = '👩‍👩‍👧 cafe\u0301 🇩🇪 ok!'
  expect(piecesOf(text).flatMap(({ start, end, blank }) => (blank ? [] : [[start, end]]))).toEqual([
    [0, 5],
    [6, 11],
    [12, 14],
    [15, 17],
    [17, 18],
  ])
  expect(textOf(text, { start: 6, end: 14 })).toBe('cafe\u0301 🇩🇪')
})

test.each(['שָׁלוֹם \u200fעולם 42', '𠮷野家で食べた。', 'ฉันชอบกินข้าว', 'one\r\n\ttwo '])(
  'gives back %j, piece by piece',
  (text) => {
    const pieces = piecesOf(text)
    expect(pieces.map((piece) => textOf(text, piece))).toEqual(pieces.map((piece) => piece.text))
    expect(pieces.map((piece) => piece.text).join('')).toBe(text)
  },
)

test('finds words without spaces, and offers no invisible mark as a word', () => {
  expect(wordsIn('ฉันชอบกินข้าว')).toEqual(['ฉัน', 'ชอบ', 'กิน', 'ข้าว'])
  expect(wordsIn('שָׁלוֹם \u200f עולם')).toEqual(['שָׁלוֹם', 'עולם'])
})
