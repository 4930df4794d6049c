import { expect, it } from 'vitest'
import { criterionSchema, kindOf } from './question'
import { hasLeftOverWords, scale } from './scale'

const ends = { question: 'How good?', min: 1, max: 5, labels: { 5: 'best', 1: 'worst', 9: 'left over' } }
const question = { kind: 'scale' as const, ...ends }

it('is the kind of a criterion that names none, and no unknown kind is taken for it', () => {
  const criterion = { name: 'quality', label: 'Quality', ...ends }
  expect(kindOf(criterionSchema.parse(criterion))).toBe(scale)
  expect(criterionSchema.safeParse({ ...criterion, kind: 'sketch' }).error?.issues).toMatchObject([{ path: ['kind'] }])
})

it('allows the whole points between its ends', () => {
  const allowed = [0, 1, 2.5, 5, 6, '3', undefined].filter((value) => scale.answer(question).safeParse(value).success)
  expect(allowed).toEqual([1, 5])
})

it('needs words on every button, but only at the ends of a slider', () => {
  expect(scale.problems(question).map(({ path }) => path.join('.'))).toEqual(['labels.2', 'labels.3', 'labels.4'])
  expect(scale.problems({ ...question, min: 0, max: 100, labels: { 0: 'none', 100: 'all' } })).toEqual([])
})

it('notices the words of five buttons on a slider, but not words at its quarters', () => {
  const slider = { ...question, min: 0, max: 100 }
  expect(hasLeftOverWords({ ...slider, labels: { 0: 'none', 4: 'good', 5: 'very good', 100: 'all' } })).toBe(true)
  expect(hasLeftOverWords({ ...slider, labels: { 0: 'none', 25: 'some', 100: 'all' } })).toBe(false)
})

it('says which way an answer misses, and how far two are apart', () => {
  expect([1, 2, 4].map((score) => scale.verdict(score, { min: 2, max: 3 }))).toEqual(['too-low', 'right', 'too-high'])
  expect(scale.distance(question, 5, 2)).toBe(0.75)
})

it('tells a chat model the words of its own points, from the lowest', () => {
  expect(scale.instruction(question)).toMatch(/^1: worst\n5: best\n\nAnswer with one whole number from 1 to 5/)
})

it.each([
  ['4', 4],
  ['**4** (good).', 4],
  ['Score: 3/5', 3],
  ['2 out of 5', 2],
  ['3 or 4', undefined],
  ['3.5', undefined],
  ['6', undefined],
  ['-1', undefined],
  ['good', undefined],
])('reads the reply %j', (reply, point) => expect(scale.readReply(question, reply)).toBe(point))
