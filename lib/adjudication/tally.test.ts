import { shuffle } from 'simple-statistics'
import { expect, test } from 'vitest'
import { criterionSchema, kindOf } from '@/core/questions/question'
import { seededRandom } from '@/core/random'
import { expectationOf } from './expectation'
import { tallyOf, votesOf } from './tally'

const ask = (settings) => criterionSchema.parse({ name: 'a', label: 'A', question: '?', ...settings })
const scale = ask({ min: 1, max: 5, labels: {} })
const category = ask({ kind: 'category', choices: [], several: true })
const comparison = ask({ kind: 'comparison', ties: true })
const spans = ask({ kind: 'spans' })
const correction = ask({ kind: 'text', correction: true })
const mark = (start, end, severity = 'minor') => ({ side: 'output', start, end, severity })
const each = (...answers) => answers.map((answer) => [answer])
const [first, tie, second] = [
  [1, 2],
  [1, 1],
  [2, 1],
]

// The percentages are worked out by hand, as the mean over all two raters.
test.each([
  ['3, 3, 4', scale, each(3, 3, 4), 17, [3]],
  ['2, 4, 4', scale, each(2, 4, 4), 33, [4]],
  ['3, 4', scale, each(3, 4), 25, [3.5]],
  ['the two ends', scale, each(1, 5), 100, [3]],
  ['one rating', scale, each(2), 0, [2]],
  ['two against one', category, each(['Yes'], ['No'], ['Yes']), 67, [['Yes']]],
  ['two against two', category, each(['Yes'], ['No'], ['Yes'], ['No']), 67, undefined],
  ['labels that overlap', category, each(['a'], ['a', 'b'], ['b']), 67, [['a', 'b']]],
  ['a side against a tie', comparison, [first, tie, first], 33, first],
  ['three ways', comparison, [first, tie, second], 67, undefined],
  [
    'the best and the worst',
    comparison,
    [
      [1, null, 3],
      [1, 3, null],
    ],
    33,
    [1, 3, null],
  ],
  ['marks that overlap by half', spans, each([mark(0, 4)], [mark(0, 2)], [mark(0, 4)]), 33, [[mark(0, 4)]]],
  ['a mark against none', spans, each([mark(0, 4)], [], []), 67, [[]]],
  ['corrections', correction, each('abc', 'abd', 'abc'), 53, ['abc']],
])('%s', (_, question, ballots, disagreement, central) => {
  expect(tallyOf(question, votesOf(ballots))).toMatchObject({ raters: ballots.length, disagreement, central })
})

test('marks that differ only in severity are no distance apart, but are not unanimous', () => {
  const tally = tallyOf(spans, votesOf(each([mark(0, 4)], [mark(0, 4, 'major')])))
  expect(tally).toMatchObject({ disagreement: 0, unanimous: false })
})

test('the order of the raters changes nothing', () => {
  const random = seededRandom('ballots')
  for (let round = 0; round < 50; round++) {
    const ballots = Array.from({ length: 4 }, () => shuffle([1, 2, 3], random))
    const [votes, shuffled] = [votesOf(ballots), votesOf(shuffle(ballots, random))]
    expect([shuffled, tallyOf(comparison, shuffled)]).toEqual([votes, tallyOf(comparison, votes)])
  }
})

const texts = { source: 'It rains.', output: '🌧 It is rain today.' }
test.each([
  [scale, [4], { min: 3, max: 5 }],
  [scale, [1], { min: 1, max: 2 }],
  [{ ...scale, max: 3 }, [2], { min: 2, max: 2 }],
  [{ ...scale, min: 0, max: 1, decimals: 2 }, [0.29], { min: 0.04, max: 0.54 }],
  [spans, [[mark(2, 4), mark(8, 12, 'major')]], { errors: true, words: 'rain' }],
  [spans, [[]], { errors: false }],
  [correction, ['It rains today.'], { changed: true }],
  [comparison, [2, 1], { place: 'best' }],
  [comparison, [1, 1, 3], { place: 'worst' }],
  [comparison, [1, 1], { place: 'tied' }],
])('a final answer meets the expectation that is made of it: %#', (criterion, ballot, expected) => {
  const expecting = expectationOf({ criterion, units: ballot.map(() => texts) }, ballot)
  expect(expecting.expected).toEqual(expected)
  expect(kindOf(criterion).verdict(ballot[expecting.output], expected, { ...texts, all: ballot })).toBe('right')
})

test('a ranking with ties at both ends gives no expectation', () => {
  const ballot = [1, 1, 3, 3]
  expect(expectationOf({ criterion: comparison, units: ballot.map(() => texts) }, ballot)).toMatch(/nothing to expect/)
})
