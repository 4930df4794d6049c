import { afterAll, describe, expect, it } from 'vitest'
import { lacks } from '@/scripts/dev/testing/needs'
import { edgesFollowed } from '../generators/corpg/coverage'
import { findGenerator } from '../generators/list'
import { findFault } from '../generators/rewriting/find-fault'
import { BUILT_IN } from '../models/built-in'
import { openModels } from '../onnx/open-models'

describe.skipIf(await lacks('hub'))('the weights that come with ParaPanel', { timeout: 900_000 }, () => {
  const models = openModels({ device: 'cpu' })
  afterAll(() => models.close())
  const sentences = [
    'The ferry stayed in the harbour on Monday because a storm was crossing the bay.',
    'The mayor said that 300 people had to wait for two days.',
    'He promised to buy a larger boat before the end of the year.',
    'Many travellers decided to take the train instead.',
  ]

  async function generate(name: string, options = {}) {
    const generator = findGenerator(name)
    const context = { lang: 'en', seed: 1, models, options: generator.options.parse(options) }
    const [{ provenance }] = await generator.generate([sentences.join(' ')], context)
    const faults = provenance.outputSentences.map((output, at) =>
      findFault(sentences[provenance.origins[at][0]], output, 'en'),
    )
    expect(faults.filter(Boolean)).toSatisfy(
      (found) => found.length < 2 && found.every((fault) => fault === 'unchanged'),
    )
    return { ...provenance, signature: await generator.signature(context) }
  }

  it('let corpg reword and reorder with no option given', async () => {
    const { origins, graph, signature } = await generate('corpg')
    expect(origins.flat().toSorted()).toEqual([0, 1, 2, 3])
    expect(origins.flat()).not.toEqual([0, 1, 2, 3])
    expect(edgesFollowed(origins.flat(), graph)).toBeGreaterThan(0.6)
    expect(signature).toContain(`model:${BUILT_IN.corpg}@`)
  })

  it('let rewrite use the paraphraser', async () => {
    expect((await generate('rewrite', { model: BUILT_IN.paraphraser })).signature).toContain(BUILT_IN.paraphraser)
  })
})
