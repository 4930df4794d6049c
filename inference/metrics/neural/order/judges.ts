import { LRUCache } from 'lru-cache'
import { ParaPanelError } from '@/core/error'
import type { Models, TwoTexts } from '../../../models/models'
import { byTexts, MEGABYTE, remember } from '../../../remember'
import { headDigest, inReadingOrder, logitOf, PROBE, type OrderHead } from './head'
import { sigmoid } from './logistic'

/** The probability that each pair is in order, or null where the model cannot read it. */
export type Judge = (pairs: TwoTexts[]) => Promise<(number | null)[]>

/** Far above rounding and the differences between devices, and far below what other weights give. */
const PROBE_TOLERANCE = 0.05

/** By encoder and head, so that COH, COH-p and reordering share their work. */
const judges = new WeakMap<object, LRUCache<string, Judge>>()

export async function headJudge(models: Models, head: OrderHead): Promise<Judge> {
  const reader = await models.pairReader(head.model)
  const known = judges.get(reader) ?? new LRUCache<string, Judge>({ max: 8 })
  judges.set(reader, known)
  const ready = known.get(headDigest(head))
  if (ready) return ready

  const [probe] = await reader.features([PROBE])
  if (
    probe &&
    !(probe.length === head.weights.length && Math.abs(logitOf(head, probe) - head.probe) < PROBE_TOLERANCE)
  ) {
    throw new ParaPanelError('invalid', `The sentence-order head was fitted on other weights of ${head.model}.`, [], {
      form: 'Ask whoever runs this server to fit it again.',
      command: 'Fit it again with "parapanel fit-order".',
    })
  }
  const logits = remember({ key: byTexts, maxBytes: 8 * MEGABYTE }, async (pairs: TwoTexts[]) =>
    (await reader.features(pairs)).map((features) => features && logitOf(head, features)),
  )
  const judge: Judge = async (pairs) => {
    const read = pairs.map(inReadingOrder)
    const found = await logits(read)
    return found.map((logit, i) => (logit === null ? null : sigmoid(read[i][0] === pairs[i][0] ? logit : -logit)))
  }
  known.set(headDigest(head), judge)
  return judge
}

/** A checkpoint that was fine-tuned on sentence order, as the paper's was. */
export async function classifierJudge(models: Models, id: string, named: string): Promise<Judge> {
  const classifier = await models.pairClassifier(id)
  const { labels } = classifier
  const index = labels.findIndex((label) => (named ? label === named : /^(in.?order|ordered|coherent)$/i.test(label)))
  if (index < 0) {
    // Stock ALBERT means "in order" by label 0 and the paper's code by label 1, so a guess would often invert COH.
    throw new ParaPanelError(
      'invalid',
      `The model ${id} has the labels ${labels.join(', ')}. Name the one that means "in order" in the option "label".`,
    )
  }
  return async (pairs) =>
    (await classifier.classify(pairs)).map((probabilities) => probabilities && probabilities[index])
}
