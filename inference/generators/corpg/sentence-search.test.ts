import { expect, it } from 'vitest'
import { SentenceSearch } from './sentence-search'

const [start, end, last] = [0, 1, -1]

/** Runs a search over a model that offers 5 and 6, and closes a sentence after a 5 or after two tokens. */
function run(tasks, breadth) {
  const search = new SentenceSearch(tasks, breadth, { start, end: last }, end)
  let read: number[][] = []
  const contexts: string[] = []
  while (!search.done) {
    expect(search.rows).toHaveLength(breadth.candidates + 1)
    read = search.rows.map(({ token, parent, stays }) => (stays ? read[parent] : [...(read[parent] ?? []), token]))
    contexts.push(read[0].join(''))
    search.advance(
      read.map((tokens) => {
        const told = tokens.filter((token) => token === end).length
        const open = tokens.slice(1 + Math.max(0, tokens.lastIndexOf(end)))
        if (open.length < 2 && !open.includes(5)) return [5, 6].map((token) => ({ token, logProbability: 4 - token }))
        return [{ token: told + 1 < tasks.length ? end : last, logProbability: 0 }]
      }),
    )
  }
  return { tokens: search.results()[0].tokens, starts: [...new Set(contexts)] }
}

const task = (choose, attempts = 1) => ({
  tokens: [9, 9, end],
  maxTokens: 9,
  steer: (attempt) => (attempt < attempts ? { penalties: [], copied: 0 } : undefined),
  choose,
})

it('offers whole sentences of different lengths, and goes on from the one that is chosen', () => {
  const offered = []
  const pick = (place) => (candidates) => offered.push(candidates.map((each) => each.join(''))) && place
  expect(run([task(pick(2)), task(pick(0))], { candidates: 3 })).toEqual({
    tokens: [6, 6, end, 5, last],
    starts: ['0', '0661'],
  })
  expect(offered).toEqual(Array(2).fill(['5', '65', '66']))
})

it('tries a sentence again from its start, and at last writes the source’s own', () => {
  const verdicts = [-1, 1]
  const never = task(() => -1, 2)
  expect(run([task(() => verdicts.shift(), 3), never, never], { candidates: 2 })).toEqual({
    tokens: [6, 5, end, 9, 9, end, 9, 9, last],
    starts: ['0', '0651', '0651991'],
  })
})

it('begins an attempt with as much of the source as it is told to', () => {
  const held = { ...task(() => 0), steer: () => ({ penalties: [], copied: 1 }) }
  expect(run([held], { candidates: 2 }).tokens).toEqual([9, 5, last])
})

it('draws each candidate by itself, and drops one that does not end', () => {
  const seen = []
  const picks = [0, 1]
  const draw = (choices) => choices[picks.shift() ?? choices.length - 1]
  run([{ ...task((candidates) => seen.push(...candidates) * 0), maxTokens: 2 }], { candidates: 2, draw })
  expect(seen).toEqual([[5]])
})
