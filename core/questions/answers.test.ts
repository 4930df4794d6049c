import { describe, expect, it } from 'vitest'
import { askedAnswers, isAsked, openQuestions } from './answers'
import { fillPlaceholders, placeholdersIn } from './placeholders'
import { criterionSchema, kindOf } from './question'

const criterion = (fields) => criterionSchema.parse({ name: 'q', label: 'Q', question: 'Well?', ...fields })
const choices = (...labels) => labels.map((label) => ({ label }))
const accepts = (question, answers, texts = {}) => {
  const screen = { source: 'Source', outputs: answers.map(() => 'Output'), ...texts }
  return (
    openQuestions(
      [question],
      screen,
      answers.map((q) => (q === undefined ? {} : { q })),
    ).length === 0
  )
}
const setting = (all, output = '') => ({ source: null, output, all })

describe('a comparison', () => {
  it.each([
    ['pair', false, [2, 1], true],
    ['pair', false, [1, 1], false],
    ['pair', true, [1, 1], true],
    ['pair', true, [1, null], false],
    ['pair', true, [1, undefined], false],
    ['pair', true, [1, 3], false],
    ['best-worst', false, [null, 4, 1, null], true],
    ['best-worst', false, [2, 4, 1, 3], false],
    ['best-worst', false, [1, 4, 1, null], false],
    ['best-worst', false, [null, null, 1, null], false],
    ['best-worst', false, [2, 1], true],
    ['best-worst', true, [1, 1, 1], true],
    ['ranking', false, [3, 1, 2], true],
    ['ranking', false, [2, 1, 2], false],
    ['ranking', true, [2, 1, 2], true],
  ])('as %s with ties %s takes %j: %s', (form, ties, ranks, taken) =>
    expect(accepts(criterion({ kind: 'comparison', form, ties }), ranks)).toBe(taken),
  )

  const ranking = criterion({ kind: 'comparison', form: 'ranking', ties: true })
  const kind = kindOf(ranking)

  it('stores rankings that say the same alike', () => {
    const stored = (all) => all.map((rank) => kind.toStored(rank, ranking, setting(all)).score)
    expect([stored([1, 1, 2]), stored([2, 2, 3])]).toEqual([
      [1, 1, 3],
      [1, 1, 3],
    ])
  })

  it('takes a tie for neither the best nor the worst', () => {
    const verdict = (all, place) => kind.verdict(all[0], { place }, setting(all))
    expect([verdict([1, 2], 'best'), verdict([1, 1], 'best'), verdict([1, 1], 'tied')]).toEqual([
      'right',
      'too-low',
      'right',
    ])
    expect([verdict([3, null, 1], 'worst'), verdict([null, 3, 1], 'worst')]).toEqual(['right', 'too-high'])
  })
})

describe('spans', () => {
  const question = criterion({ kind: 'spans', categories: ['Grammar'] })
  const mark = (fields) => ({ side: 'output', start: 0, end: 1, severity: 'minor', ...fields })

  it('are counted in code points, and lie within a text that is shown', () => {
    const takes = (fields, source = 'abcdef') => accepts(question, [[mark(fields)]], { source, outputs: ['👍🏽é'] })
    expect([takes({ end: 3 }), takes({ end: 4 }), takes({ start: 1 })]).toEqual([true, false, false])
    expect([takes({ side: 'source', end: 6 }), takes({ side: 'source' }, null)]).toEqual([true, false])
    expect([takes({ severity: 'fatal' }), takes({ category: 'Style' })]).toEqual([false, false])
  })

  it('need an empty list to say that a text has no errors', () =>
    expect([accepts(question, [[]]), accepts(question, [undefined])]).toEqual([true, false]))

  it('meet an expectation by touching its words', () => {
    const verdict = (marks, expected) => kindOf(question).verdict(marks, expected, setting([marks], '😀😀 five pills'))
    const five = { errors: true, words: 'five' }
    expect([verdict([mark({ start: 3, end: 4 })], five), verdict([mark({ start: 7, end: 9 })], five)]).toEqual([
      'right',
      'missed',
    ])
    expect([verdict([], { errors: false }), verdict([mark({})], { errors: false })]).toEqual(['right', 'needless'])
  })

  it('are as far apart as their marked characters', () => {
    const distance = (a, b) => kindOf(question).distance(question, a, b, 1)
    expect([distance([], []), distance([mark({ end: 4 })], [mark({ end: 3 })]), distance([mark({})], [])]).toEqual([
      0, 0.25, 1,
    ])
  })
})

it('takes one label or several, each once', () => {
  const [one, several] = [false, true].map((several) =>
    criterion({ kind: 'category', choices: choices('a', 'b'), several }),
  )
  const answers = [['a'], ['b', 'a'], ['a', 'a'], ['c'], [], 'a']
  expect(answers.filter((answer) => accepts(one, [answer]))).toEqual([['a']])
  expect(answers.filter((answer) => accepts(several, [answer]))).toEqual([['a'], ['b', 'a']])
})

it('takes a slider’s decimals and no more, and expects a bad text at the bad end', () => {
  const slider = criterion({ min: 0, max: 1, decimals: 2, labels: {} })
  expect([0.07, 0.29, 1, 0.125, 1.01].filter((answer) => accepts(slider, [answer]))).toEqual([0.07, 0.29, 1])
  expect(kindOf(slider).expectedOfBadText(slider)).toEqual({ min: 0, max: 0.4 })
  const errors = criterion({ min: 1, max: 5, lowerIsBetter: true, labels: {} })
  expect(kindOf(errors).expectedOfBadText(errors)).toEqual({ min: 4, max: 5 })
})

describe('a dependent question', () => {
  const criteria = [
    criterion({ name: 'same', kind: 'category', choices: choices('yes', 'no') }),
    criterion({ name: 'harm', min: 1, max: 5, labels: {}, onlyIf: { criterion: 'same', labels: ['no'] } }),
    criterion({ name: 'why', kind: 'text', onlyIf: { criterion: 'harm', min: 4, max: 5 } }),
  ]
  const asked = (given) => criteria.filter((each) => isAsked(each, given, criteria)).map(({ name }) => name)

  it('is put only after its answer, all along a chain', () => {
    expect(asked({})).toEqual(['same'])
    expect(asked({ same: ['no'], harm: 3 })).toEqual(['same', 'harm'])
    expect(asked({ same: ['no'], harm: 4 })).toEqual(['same', 'harm', 'why'])
    expect(asked({ same: ['yes'], harm: 4 })).toEqual(['same'])
  })

  it('loses its answer when the rater changes their mind, and is open only for its own output', () => {
    expect(askedAnswers(criteria, [{ same: ['yes'], harm: 4, why: 'x' }])).toEqual([{ same: ['yes'] }])
    const open = openQuestions(criteria, { source: '', outputs: ['', ''] }, [{ same: ['yes'] }, { same: ['no'] }])
    expect(open).toEqual([{ output: 1, criterion: criteria[1] }])
  })
})

it('fills placeholders once, and takes their values as plain text', () => {
  expect(placeholdersIn('Is it { style } for {who}?')).toEqual(['style', 'who'])
  expect(fillPlaceholders('{a} {b} {c}', (column) => ({ a: '{b}', b: '$&' })[column])).toBe('{b} $& {c}')
})
