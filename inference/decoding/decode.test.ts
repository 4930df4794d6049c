import { expect, it } from 'vitest'
import { decode, type Strategy } from './decode'
import type { Decoder } from './decoder'

const [START, END, A, B, C] = [0, 1, 2, 3, 4]

/** Greedy search takes A and then has no good ending. B is the better start. */
const NEXT: Record<number, Record<number, number>> = {
  [START]: { [A]: 0.5, [B]: 0.4, [C]: 0.1 },
  [A]: { [END]: 0.4, [B]: 0.3, [C]: 0.3 },
  [B]: { [END]: 0.99, [C]: 0.01 },
  [C]: { [C]: 0.9, [END]: 0.1 },
  [END]: { [END]: 1 },
}

const model: Decoder<string> = {
  special: { start: START, end: END },
  inBatches: (sources, _, run) => run([...sources.keys()]),
  start: async () => ({
    step: async (active, count) =>
      active.map(({ rows }) =>
        rows.map(({ token }) =>
          Object.entries(NEXT[token])
            .map(([next, probability]) => ({ token: Number(next), logProbability: Math.log(probability) }))
            .sort((a, b) => b.logProbability - a.logProbability)
            .slice(0, count),
        ),
      ),
  }),
}
const job = { source: 'x', maxTokens: 4 }
const sampling = { kind: 'sample', draws: 400, topK: 3, topP: 1, temperature: 1, seed: 1 } as const

async function shareOfStarts(strategy: Strategy) {
  const [draws] = await decode(model, [job], strategy)
  return [A, B, C].map((token) => draws.filter(({ tokens }) => tokens[0] === token).length / draws.length)
}

it('finds by beam search what greedy search misses', async () => {
  expect((await decode(model, [job], { kind: 'greedy' }))[0][0].tokens).toEqual([A, END])
  const [[best]] = await decode(model, [job], { kind: 'beam', beams: 2 })
  expect(best).toEqual({ tokens: [B, END], score: expect.closeTo(Math.log(0.4 * 0.99) / 2, 9) })
})

it('lets a penalty bring up a token from below the best, and cuts an endless output off', async () => {
  const penalties = [() => new Map([[A, 2]]), () => new Map([[B, Infinity]])]
  expect((await decode(model, [{ ...job, penalties }], { kind: 'greedy' }))[0][0].tokens).toEqual([C, C, C, C])
})

it('begins with the forced token and the opening', async () => {
  const forced = { ...model, special: { ...model.special, forcedFirst: B } }
  const [found] = await decode(forced, [{ ...job, opening: [A] }], { kind: 'beam', beams: 3 })
  expect(new Set(found.map(({ tokens }) => tokens.slice(0, 2).join()))).toEqual(new Set([`${B},${A}`]))
})

it('draws in proportion, within the top k and the top p', async () => {
  const near = (shares: number[]) => shares.map((share) => (share === 0 ? 0 : expect.closeTo(share, 1)))
  expect(await shareOfStarts(sampling)).toEqual(near([0.5, 0.4, 0.1]))
  expect(await shareOfStarts({ ...sampling, topK: 2 })).toEqual(near([5 / 9, 4 / 9, 0]))
  expect(await shareOfStarts({ ...sampling, topP: 0.6 })).toEqual(near([5 / 9, 4 / 9, 0]))
  expect(await shareOfStarts({ ...sampling, topP: 0.45 })).toEqual([1, 0, 0])
  expect(await shareOfStarts({ ...sampling, temperature: 0.01 })).toEqual([1, 0, 0])
})

it('draws by the seed and the source, whatever else is in the batch', async () => {
  const strategy = { ...sampling, draws: 20 }
  const [alone] = await decode(model, [job], strategy)
  expect((await decode(model, [{ ...job, source: 'longer' }, job], strategy))[1]).toEqual(alone)
  expect((await decode(model, [job], { ...strategy, seed: 2 }))[0]).not.toEqual(alone)
})
