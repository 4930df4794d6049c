import { createHash } from 'node:crypto'
import { z } from 'zod'
import type { ModelIdentity, Models } from '../../models/models'
import { splitRevision } from '../../models/revision'
import { baseLanguage } from '../../text/language'
import type { Finding, TextPair } from '../metric'
import { languageName } from '../neural/choose-model'
import { neuralMetric } from '../neural/neural-metric'
import { fitFor, type Fit } from './fits'
import { passagesOf } from './passages'
import { readPairs, type Reading } from './readings'
import { combine, signalsOf } from './signals'
import { checkWording } from './wording'

/** Aligning sentences compares each with all others. */
const MOST_CHARACTERS = 50_000
const LIKELY = 0.5

/** The model at the revision that was fitted: the usual copy if that is the one, and else a copy of its own. */
async function fittedModel(models: Models, id: string): Promise<ModelIdentity> {
  const { repository, revision = '' } = splitRevision(id)
  const usual = await models.identify(repository)
  return usual.revision.startsWith(revision) ? usual : models.identify(id)
}

function inferenceNotes({ forward, backward }: Reading): string[] {
  if (Math.max(forward.contradiction, backward.contradiction) > LIKELY)
    return ['The texts seem to contradict each other.']
  return [
    ...(forward.entailment < LIKELY ? ['The output seems to add something.'] : []),
    ...(backward.entailment < LIKELY ? ['The output seems to leave something out.'] : []),
  ]
}

function judge(passage: TextPair, reading: Reading, fit: Fit, lang: string) {
  const wording = checkWording(passage, lang)
  return { score: combine(signalsOf(reading, wording), fit), notes: [...inferenceNotes(reading), ...wording.notes] }
}

const sizeOf = ({ source, output }: TextPair) => source.length + output.length
const isCopy = ({ source, output }: TextPair) => source.trim() === output.trim()

/** The mean over a pair's passages by their length, with what was found in the weakest. */
function sumUp(passages: (TextPair & ReturnType<typeof judge>)[]): Finding {
  const size = passages.reduce((sum, passage) => sum + sizeOf(passage), 0)
  const score = passages.reduce((sum, passage) => sum + passage.score * sizeOf(passage), 0) / size
  if (!Number.isFinite(score)) return { counts: null, note: 'The models gave no finite number for this pair.' }
  const weakest = passages.reduce((a, b) => (b.score < a.score ? b : a))
  const opening = weakest.source.split(' ').slice(0, 6).join(' ').slice(0, 80).toWellFormed()
  const where = `The weakest of ${passages.length} passages, “${opening} …”, has ${weakest.score.toFixed(2)}.`
  return { counts: [score], note: [...(passages.length > 1 ? [where] : []), ...weakest.notes].join(' ') || undefined }
}

export const meaning = neuralMetric({
  name: 'meaning',
  version: 1,
  label: 'Meaning',
  description:
    'Whether both texts say the same, as people would rate it: entailment, cosine and BERTScore in one score.',
  measures: 'meaning',
  more: 'higher',
  range: [0, 1],
  readsAsWritten: true,
  options: z.strictObject({}),
  ofEmpty: () => 0,
  async setUp({ models, lang }) {
    const fit = fitFor(lang)
    if (!fit) return { reason: `The meaning score has no models for ${languageName(lang)}. Use cosine or bertscore.` }
    const nli = await fittedModel(models, fit.readers.nli)
    const embedder = await fittedModel(models, fit.readers.embedder)
    const encoder = await fittedModel(models, fit.readers.encoder)
    const readers = { ...fit.readers, nli: nli.id, embedder: embedder.id, encoder: encoder.id }
    const weights = createHash('sha256').update(JSON.stringify(fit)).digest('hex').slice(0, 8)
    return {
      signature: { nli, embedder, encoder, layer: readers.layer, weights, lang: baseLanguage(lang) },
      async count(pairs) {
        const fits = ({ source, output }: TextPair) => Math.max(source.length, output.length) <= MOST_CHARACTERS
        const byPair = pairs.map((pair) => (!fits(pair) ? [] : isCopy(pair) ? [pair] : passagesOf(pair, lang)))
        const changed = byPair.flat().filter((passage) => !isCopy(passage))
        const readings = changed.length > 0 ? await readPairs(changed, readers, models) : []
        const readingOf = new Map(changed.map((passage, at) => [passage, readings[at]]))
        return byPair.map((passages): Finding => {
          if (passages.length === 0)
            return { counts: null, note: `Too long: the limit is ${MOST_CHARACTERS} characters.` }
          if (passages.some((passage) => readingOf.get(passage) === null)) {
            return {
              counts: null,
              note: 'Too long: a passage that cannot be divided is more than the NLI model reads.',
            }
          }
          return sumUp(
            passages.map((passage) => {
              const reading = readingOf.get(passage)
              return { ...passage, ...(reading ? judge(passage, reading, fit, lang) : { score: 1, notes: [] }) }
            }),
          )
        })
      },
    }
  },
})
