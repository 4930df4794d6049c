import { describe, expect, it } from 'vitest'
import { modelCatalog } from '../../models/catalog'
import type { Models, TwoTexts } from '../../models/models'
import { splitRevision } from '../../models/revision'
import { plainWords } from '../../text/normalize'
import { scoreWith } from '../neural/fixtures/scoring'
import { fitFor, meaningModels, READERS } from './fits'
import { passagesOf } from './passages'
import fitted from './weights.json'

const pinned = Object.values(fitted).flatMap(({ readers }) => [readers.nli, readers.embedder, readers.encoder])
const fittedRevision = (id: string) => pinned.map(splitRevision).find(({ repository }) => repository === id)!.revision!

/** The share of the second text's words that the first has. */
function covered([first, second]: TwoTexts): number {
  const words = plainWords(second)
  return words.filter((word) => plainWords(first).includes(word)).length / words.length
}

/** Models that see which words a text has, and not their order. `newest` gives the revision of a bare name. */
function bagsOfWords(newest = fittedRevision) {
  const used: string[] = []
  const using =
    <Model>(model: Model) =>
    async (id: string) => (used.push(id), model)
  const inference = (pair: TwoTexts) => (covered(pair) === 1 ? [0.001, 0.009, 0.99] : [0.01, 0.98, 0.01])
  const models = {
    identify: async (id: string) => ({ id, revision: splitRevision(id).revision ?? newest(id) }),
    pairClassifier: using({
      labels: ['contradiction', 'neutral', 'entailment'],
      classify: async (pairs: TwoTexts[]) => pairs.map((pair) => (pair.join().length > 3000 ? null : inference(pair))),
    }),
    embedder: using({ embed: async (texts: string[]) => texts.map(() => Float32Array.of(1)) }),
    tokenMatcher: using({ match: async (pairs: TwoTexts[]) => pairs.map(() => ({ precision: 0.95, recall: 0.95 })) }),
  }
  return {
    used,
    score: (texts: string[][], lang = 'en') => scoreWith(models as unknown as Models, 'meaning', {}, texts, lang),
  }
}

it('falls for swapped roles, an invented fact and a dropped attribution, and says which it found', async () => {
  const source = 'Milan beat Torino, the club said.'
  const outputs = [
    'The club said Milan beat Torino.',
    'Torino beat Milan, the club said.',
    'Milan beat Torino easily, the club said.',
    'Milan beat Torino.',
  ]
  const { values, notes } = await bagsOfWords().score(outputs.map((output) => [source, output]))
  for (const spoilt of values.slice(1)) expect(spoilt).toBeLessThan(values[0]!)
  expect(notes).toEqual([
    undefined,
    '“Milan” and “Torino” have changed places.',
    'The output seems to add something.',
    expect.stringMatching(/leave something out.*someone’s word/),
  ])
})

it('gives a copy 1 and an empty output 0 without running a model, and no score to what it cannot read', async () => {
  const { used, score } = bagsOfWords()
  expect((await score([['Yes.', 'Yes.'], ['Yes.', '']])).values).toEqual([1, 0]) // prettier-ignore
  expect(used).toEqual([])
  expect(await score([['word '.repeat(700), 'word']])).toMatchObject({
    values: [null],
    notes: [expect.stringContaining('Too long')],
  })
  expect(await score([['Kyllä.', 'Ei.']], 'fi')).toMatchObject({
    values: [null],
    notes: [expect.stringContaining('no models for Finnish')],
  })
})

describe('the weights belong to their models', () => {
  it('has none that is negative, and names a revision for each model that the fitting script would run', () => {
    for (const [name, { readers, weights }] of Object.entries(fitted)) {
      const { nli, embedder, encoder, layer } = READERS[name as keyof typeof READERS]
      const at = (id: string) => expect.stringMatching(new RegExp(`^${id}@[0-9a-f]{40}$`))
      expect(readers).toEqual({ nli: at(nli), embedder: at(embedder), encoder: at(encoder), layer })
      expect(Math.min(...Object.values(weights))).toBeGreaterThanOrEqual(0)
    }
    expect(modelCatalog.map(({ id }) => id)).toEqual(expect.arrayContaining(['en', 'de'].flatMap(meaningModels)))
  })

  it('asks for the fitted revisions when the hub has moved on, and keeps its signature', async () => {
    const [same, moved] = [bagsOfWords(), bagsOfWords(() => 'f'.repeat(40))]
    const pair = [['It rained.', 'Rain fell.']]
    const { signature } = await same.score(pair)
    expect((await moved.score(pair)).signature).toBe(signature)
    const { nli, embedder, encoder } = fitFor('en')!.readers
    expect([same.used, moved.used]).toEqual([meaningModels('en'), [nli, embedder, encoder]])
    expect(signature).toContain(`nli:${nli.slice(0, -28)}|weights:`)
    expect((await same.score(pair, 'de')).signature.split('weights:')[1]).not.toBe(signature.split('weights:')[1])
  })
})

describe('a long pair', () => {
  const [a, b, c, d] = ['Alpha', 'Bravo', 'Charlie', 'Delta'].map(
    (word) => `${word} ${`${word.toLowerCase()} `.repeat(14)}stops.`,
  )

  it('is cut into passages across merged, moved and dropped sentences, and loses none', () => {
    const merged = `${b.slice(0, -1)} and ${a}`
    expect(passagesOf({ source: [a, b, c, d].join(' '), output: `${c} ${merged}` }, 'en')).toEqual([
      { source: `${a} ${b}`, output: merged },
      { source: `${c} ${d}`, output: c },
    ])
  })

  it('gets the mean of its passages, and a note on the weakest', async () => {
    const spoilt = b.replace('stops', 'never stops')
    const { values, notes } = await bagsOfWords().score([[[a, b, c].join(' '), [c, a, spoilt].join(' ')], [b, spoilt]]) // prettier-ignore
    expect(values[0]).toBeCloseTo((2 + values[1]!) / 3, 1)
    expect(values[0]).toBeLessThan(1)
    expect(notes[0]).toMatch(/^The weakest of 3 passages, “Bravo .*“never”/)
  })
})
