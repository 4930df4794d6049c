import fc from 'fast-check'
import { expect, it } from 'vitest'
import { joinEntities, overlappingWindows } from './entity-tagger'
import { slidingWindows } from './language-model'
import { evenWindows } from './windows'

const forAnyText = (check: (tokens: number[], room: number) => void) =>
  fc.assert(
    fc.property(fc.nat(300), fc.integer({ min: 2, max: 70 }), (length, room) => check([...Array(length).keys()], room)),
    { seed: 1 },
  )

it('even windows hold every token once, and differ in size by one at most', () =>
  forAnyText((tokens, room) => {
    const windows = evenWindows(tokens, room)
    const sizes = windows.map(({ length }) => length)
    expect(windows.flat()).toEqual(tokens)
    expect(Math.max(...sizes)).toBeLessThanOrEqual(Math.min(room, Math.min(...sizes) + 1))
  }))

it('sliding windows score every token but the first once, and each with context', () =>
  forAnyText((tokens, room) => {
    const windows = slidingWindows(tokens, room)
    expect(windows.flatMap(({ ids, scored }) => ids.slice(-scored))).toEqual(tokens.slice(1))
    expect(windows.every(({ ids, scored }) => scored < ids.length && ids.length <= room)).toBe(true)
  }))

it('overlapping windows label every token once, from a window that holds it', () =>
  forAnyText((tokens, room) => {
    const labelled = overlappingWindows(tokens.length, room).flatMap(({ start, from, to }) =>
      tokens.slice(start, start + room).slice(from - start, to - start),
    )
    expect(labelled).toEqual(tokens)
  }))

it.each([
  ['B-PER I-PER O B-LOC', 'PER 0-2, LOC 3-4'],
  ['B-PER B-PER I-LOC', 'PER 0-1, PER 1-2, LOC 2-3'],
  ['I-ORG I-ORG O I-ORG', 'ORG 0-2, ORG 3-4'],
  ['S-PER B-PER E-PER I-PER', 'PER 0-1, PER 1-3, PER 3-4'],
  ['PER PER LOC', 'PER 0-2, LOC 2-3'],
])('joins %s into %s', (labels, expected) => {
  const words = labels.split(' ').map((label, start) => ({ label, start, end: start + 1, probability: 1 }))
  const found = joinEntities(words).map(({ type, start, end }) => `${type} ${start}-${end}`)
  expect(found.join(', ')).toBe(expected)
})
