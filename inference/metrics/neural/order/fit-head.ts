import { ParaPanelError } from '@/core/error'
import type { Models } from '../../../models/models'
import { baseLanguage } from '../../../text/language'
import { languageGap } from '../choose-model'
import { inReadingOrder, logitOf, PROBE, type OrderHead } from './head'
import { logisticRegression, logLoss, type Example } from './logistic'
import { sampleNeighbours } from './neighbours'

const PENALTIES = [3, 1, 0.3, 0.1, 0.03]
/** A strong penalty makes a head too modest, and COH-p reads its probabilities, so logits are scaled by one of these. */
const SHARPENINGS = Array.from({ length: 60 }, (_, i) => 0.25 * 1.07 ** i)
const HELD_OUT_EVERY = 5
const FEWEST_PAIRS = 100
const FEWEST_HELD_OUT = 10
const PAIRS_PER_REPORT = 128

export interface FitRequest {
  texts: AsyncIterable<string> | Iterable<string>
  model: string
  lang: string
  /** The most pairs of neighbouring sentences to use. */
  pairs: number
  seed: number
  models: Models
  onProgress?: (done: number, total: number) => void
}

const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length
const rounded = (value: number) => Number(value.toPrecision(5))

/** The penalty and the scaling with the least loss on texts that the fit has not seen. */
function tune(training: Example[], heldOut: Example[]) {
  const fit = logisticRegression(training)
  const candidates = PENALTIES.flatMap((penalty) => {
    const model = fit(penalty)
    const margins = heldOut.map(({ features, label }) => label * logitOf(model, features))
    const accuracy = mean(margins.map((margin) => Number(margin > 0)))
    return SHARPENINGS.map((scale) => ({
      penalty,
      scale,
      accuracy,
      loss: mean(margins.map((m) => logLoss(scale * m))),
    }))
  })
  return candidates.reduce((best, candidate) => (candidate.loss < best.loss ? candidate : best))
}

/** Fits a sentence-order head on a corpus. The encoder stays frozen, so this takes one pass over the sampled pairs. */
export async function fitOrderHead({
  texts,
  lang,
  seed,
  models,
  onProgress,
  ...request
}: FitRequest): Promise<OrderHead> {
  const sample = await sampleNeighbours(texts, { lang, seed, count: request.pairs })
  const places = new Map([...new Set(sample.map(({ text }) => text))].map((text, place) => [text, place]))
  const isHeldOut = ({ text }: { text: number }) => places.get(text)! % HELD_OUT_EVERY === 1
  const requireEnough = (pairs: { text: number }[]) => {
    if (pairs.length >= FEWEST_PAIRS && pairs.filter(isHeldOut).length >= FEWEST_HELD_OUT) return
    throw new ParaPanelError(
      'invalid',
      `Fitting needs at least ${FEWEST_PAIRS} pairs of neighbouring sentences from many texts, and does well with ` +
        `thousands. The input gives ${pairs.length} from ${places.size}.`,
    )
  }
  requireEnough(sample)
  const { id, languages } = await models.identify(request.model)
  const gap = languageGap(id, languages, lang)
  if (gap) throw new ParaPanelError('invalid', `${gap} Name an encoder that does.`)

  const reader = await models.pairReader(id)
  const examples: (Example & { text: number })[] = []
  // Each part holds pairs of like length, and the parts come in mixed order, so that the time left can be told.
  const byLength = sample.toSorted((a, b) => a.pair.join('').length - b.pair.join('').length)
  const parts = Array.from({ length: Math.ceil(sample.length / PAIRS_PER_REPORT) }, () =>
    byLength.splice(0, PAIRS_PER_REPORT),
  )
  for (let done = 0, turn = 0; parts.length > 0; turn++) {
    const part = (turn % 2 ? parts.shift() : parts.pop())!
    const features = await reader.features(part.map(({ pair }) => inReadingOrder(pair)))
    part.forEach(({ pair, text }, i) => {
      if (features[i])
        examples.push({ features: features[i], label: inReadingOrder(pair)[0] === pair[0] ? 1 : -1, text })
    })
    onProgress?.((done += part.length), sample.length)
  }
  requireEnough(examples)

  const training = examples.filter((example) => !isHeldOut(example))
  const { penalty, scale, accuracy } = tune(training, examples.filter(isHeldOut))
  const fitted = logisticRegression(examples)(penalty)
  const head = { bias: rounded(scale * fitted.bias), weights: Array.from(fitted.weights, (w) => rounded(scale * w)) }
  const [probe] = await reader.features([PROBE])
  return {
    format: 'parapanel-order-head-1',
    model: id,
    lang: baseLanguage(lang),
    fitted: { pairs: examples.length, texts: places.size, seed, validationAccuracy: rounded(accuracy) },
    probe: probe ? rounded(logitOf(head, probe)) : 0,
    ...head,
  }
}
