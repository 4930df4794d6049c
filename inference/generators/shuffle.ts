import { z } from 'zod'
import { seededRandom } from '@/core/random'
import { formatSignature } from '../signature'
import { chooseRewriter, forecastRewriter, rewriterOptions } from './choose-rewriter'
import type { Generator } from './generator'
import { orderOptions, orderScorer } from './ordering/order-scorer'
import { shuffleUntilCoherent } from './ordering/shuffle-until-coherent'
import { bySentence } from './rewriting/by-sentence'

const options = rewriterOptions.extend({
  tries: z
    .int()
    .min(1)
    .max(1000)
    .default(20)
    .meta({ title: 'Most shuffles', advanced: true })
    .describe('If none of this many reaches a COH of one half, the best one is taken.'),
  ...orderOptions,
})

/** A sentence is rewritten without its neighbours, so the two differ in whose COH is tested: the old words' or the new. */
function shuffle(when: 'before' | 'after', description: string): Generator<z.infer<typeof options>> {
  const name = `shuffle-${when}`
  return {
    name,
    label: `Shuffle ${when} rewriting`,
    description,
    needs: 'model',
    options,
    forecast: forecastRewriter,
    async signature(context) {
      const fields = { ...(await chooseRewriter(context).fields()), ...(await orderScorer(context)).fields }
      return formatSignature(name, 2, { ...fields, tries: context.options.tries, seed: context.seed })
    },
    async generate(texts, context) {
      const { score } = await orderScorer(context)
      return bySentence(texts, context.lang, {
        rewrite: chooseRewriter(context).rewrite,
        arrange: ({ source, sourceSentences, sentences }) =>
          shuffleUntilCoherent(when === 'before' ? sourceSentences : sentences, {
            score,
            tries: context.options.tries,
            random: seededRandom(context.seed, name, source),
          }),
      })
    },
  }
}

export const shuffleBefore = shuffle('before', 'Shuffles the sentences until COH reaches one half, then rewrites each.')
export const shuffleAfter = shuffle('after', 'Rewrites each sentence, then shuffles until COH reaches one half.')
