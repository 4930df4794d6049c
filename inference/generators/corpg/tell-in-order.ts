import { seededRandom } from '@/core/random'
import { decode, widthOf, type DecodingJob } from '../../decoding/decode'
import type { Choice } from '../../decoding/decoder'
import { draw } from '../../decoding/sampling'
import { checkWording } from '../../metrics/meaning/wording'
import type { Corpg, CorpgSource } from '../../models/corpg'
import { contentGained, findFault } from '../rewriting/find-fault'
import { strategyOf, type DecodingOptions } from '../rewriting/options'
import { sourceNgramPenalty } from '../rewriting/penalties'
import { mostTokens } from '../rewriting/propose'
import { keepsUnwritable, respeller } from '../rewriting/respell'
import type { Coverage } from './coverage'
import { SentenceSearch, type Task } from './sentence-search'

/** The share of the source that each attempt begins with. That holds a model to the sentence's structure. */
const COPIED = [0, 0.35, 0.65]
/** What an attempt adds to the penalty if the one before only copied. */
const PUSH_STEP = 1
/** Guards can afford a bolder model, so with them the first attempt has this much more penalty than was asked for. */
const GUARDED_PUSH = 1.5

/** The options as they take effect in this model. */
export const effective = (model: Corpg, options: DecodingOptions): DecodingOptions =>
  model.point && options.select ? { ...options, penalty: options.penalty + GUARDED_PUSH } : options

export interface Telling {
  sentences: string[]
  source: CorpgSource & { order: number[] }
}

/** A model that was taught to prefer new words likes to pad, as with "according to the report". */
const MOST_GAINED = 1

function objection(source: string, output: string, lang: string): string | undefined {
  const fault = findFault(source, output, lang)
  if (fault) return fault
  // A line of marks between paragraphs belongs to the sentence before it.
  if (source.match(/[*#_=]/g)?.some((mark) => !output.includes(mark))) return 'marks'
  const { factsLost, swapped, attributionLost } = checkWording({ source, output }, lang)
  if (factsLost > 0 || swapped || attributionLost || contentGained(source, output) > MOST_GAINED) return 'meaning'
}

/** Without `select`, a sentence gets one attempt, and its likeliest candidate is taken as it is. */
function taskFor(model: Corpg, sentence: string, tokens: number[], options: DecodingOptions) {
  const respell = respeller(model, sentence)
  const isWhole = keepsUnwritable(model, sentence)
  let push = options.penalty
  const task: Task & { text?: string } = {
    tokens,
    maxTokens: mostTokens(tokens.length),
    steer(attempt) {
      if (attempt === (options.select ? COPIED.length : 1)) return undefined
      const penalties = push > 0 ? [sourceNgramPenalty(tokens, model.spell, options.ngram, push, options)] : []
      return { penalties, copied: Math.floor(COPIED[attempt] * tokens.length) }
    },
    choose(candidates) {
      const texts = candidates.map((candidate) => respell(model.detokenize(candidate)))
      const faults = texts.map((text) => (options.select ? objection(sentence, text, model.settings.lang) : undefined))
      const chosen = texts.findIndex((text, at) => text && !faults[at] && (!options.select || isWhole(text)))
      if (faults.includes('unchanged')) push += PUSH_STEP
      task.text = texts[chosen]
      return chosen
    },
  }
  return task
}

/** Has a model with a pointer write each document in the order that it chose. A sentence that fails stays as it is. */
export async function tellInOrder(model: Corpg, documents: Telling[], options: DecodingOptions, seed: number) {
  const strategy = strategyOf(options, seed)
  const candidates = widthOf(strategy)
  const drawing = (sentences: string[]) => {
    if (strategy.kind !== 'sample') return undefined
    const random = seededRandom(seed, ...sentences)
    return (choices: Choice[]) => draw(choices, strategy.temperature, strategy.topP, random)
  }
  const tasks: ReturnType<typeof taskFor>[][] = []
  const jobs = documents.map(({ sentences, source }, at): DecodingJob<CorpgSource> => ({
    source,
    maxTokens: Infinity,
    // A batch that runs out of memory is begun again, and then needs fresh tasks.
    search() {
      tasks[at] = source.order.map((next) => taskFor(model, sentences[next], source.sentences[next], options))
      const breadth = { candidates, draw: drawing(sentences) }
      return new SentenceSearch(tasks[at], breadth, model.special, model.settings.eos_token_id)
    },
  }))
  const rows = candidates + 1
  await decode(model, jobs, strategy.kind === 'sample' ? { ...strategy, draws: rows } : { kind: 'beam', beams: rows })

  return documents.map(({ sentences, source: { order } }, at): Coverage => ({
    provenance: {
      sourceSentences: sentences,
      outputSentences: order.map((next, place) => tasks[at][place].text ?? sentences[next]),
      origins: order.map((next) => [next]),
    },
    lost: [],
    repeated: [],
    unmoved: order.length > 1 && order.every((next, place) => next === place),
    kept: order.filter((_, place) => tasks[at][place].text === undefined).sort((a, b) => a - b),
  }))
}
