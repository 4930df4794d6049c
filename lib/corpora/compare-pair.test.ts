import { expect, test } from 'vitest'
import { comparePair } from './compare-pair'

function compare(source: string, output: string, lang = 'en') {
  const comparison = comparePair(source, output, lang)!
  return {
    removed: comparison.source.changed.map(({ start, end }) => source.slice(start, end)),
    added: comparison.output.changed.map(({ start, end }) => output.slice(start, end)),
    order: comparison.output.sentences.map(({ numbers, moved }) => numbers.join('+') + (moved ? ' moved' : '')),
  }
}

test('marks runs of changed words, whatever their case and punctuation', () => {
  expect(compare('The old ferry left at 19:09, late.', 'the new fast boat left at 19:10 late')).toEqual({
    removed: ['old ferry', '19:09'],
    added: ['new fast boat', '19:10'],
    order: [],
  })
})

test('a moved sentence is numbered, and only its own changes are marked', () => {
  const [first, second, third] = [
    'Rain flooded the valley.',
    'Farmers lost their harvest.',
    'Insurers promised quick payment.',
  ]
  expect(
    compare([first, second, third].join(' '), ['Insurers promised swift payment.', first, second].join(' ')),
  ).toEqual({
    removed: ['quick'],
    added: ['swift'],
    order: ['3 moved', '1', '2'],
  })
})

test('a split sentence has not moved, and a dropped one is removed', () => {
  expect(
    compare('Rain flooded the valley and farmers fled. Nobody drowned.', 'Rain flooded the valley. Farmers fled.'),
  ).toEqual({
    removed: ['and', 'Nobody drowned'],
    added: [],
    order: [],
  })
})

test('scripts without spaces are compared by character', () => {
  expect(compare('我喜欢猫。', '我喜欢狗。', 'zh')).toMatchObject({ removed: ['猫'], added: ['狗'] })
})

test('a huge text is not compared', () => {
  expect(comparePair('word '.repeat(100_000), 'Short.', 'en')).toBeUndefined()
})

test('300 sentences are compared, and 301 are not', () => {
  const sentences = (count: number) => Array.from({ length: count }, (_, at) => `Boat b${at} left.`)
  expect(comparePair(sentences(300).join(' '), sentences(300).toReversed().join(' '), 'en')?.moved).toBe(299)
  expect(comparePair(sentences(301).join(' '), 'Short.', 'en')).toBeUndefined()
})

test('any number of new words is marked, but a long text in another order is not compared', () => {
  const words = (letter: string) => Array.from({ length: 1000 }, (_, at) => letter + at)
  expect(compare(words('a').join(' '), words('b').join(' ')).added).toEqual([words('b').join(' ')])
  expect(comparePair(words('a').join(' '), words('a').toReversed().join(' '), 'en')).toBeUndefined()
})
