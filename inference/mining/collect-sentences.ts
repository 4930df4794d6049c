import { ParaPanelError } from '@/core/error'
import { normalizeText } from '../text/normalize'
import { splitSentences } from '../text/split-sentences'
import { articleFilters, sourceOf, type Article, type Corpus } from './article-filters'
import { isEditorial, stripCredits } from './editorial'
import { funnelSteps, type FunnelStep } from './funnel'
import type { MiningOptions } from './options'

export interface Sentence {
  text: string
  /** The id of the first article that has it. */
  article: string
}

export interface Collected {
  sentences: Sentence[]
  funnel: FunnelStep[]
  notices: string[]
}

/** The distinct sentences of the articles that are added, and a count of those dropped on the way. */
class SentencePool {
  private readonly seen = new Map<string, Sentence & { source: string; repeats: number }>()
  private readonly counts = { total: 0, length: 0, editorial: 0, duplicate: 0 }

  constructor(
    private readonly lang: string,
    private readonly options: MiningOptions,
  ) {}

  add(article: Article): void {
    const { options, counts } = this
    // Copies, since a slice of a string keeps the whole article alive.
    const [id, source] = structuredClone([article.id, sourceOf(article)])
    const inArticle = new Set<string>()
    for (const sentence of splitSentences(normalizeText(article.text), this.lang)) {
      counts.total++
      const spaced = sentence.replace(/\s{2,}|[^\S \u00a0]/g, ' ')
      const text = options.clean ? stripCredits(spaced) : spaced
      const known = this.seen.get(text)
      if (known) {
        counts.duplicate++
        if (known.source === source && !inArticle.has(text)) known.repeats++
      } else if (options.clean && text.length <= options.maxSentenceCharacters && isEditorial(text)) counts.editorial++
      else if (text.length < options.minSentenceCharacters || text.length > options.maxSentenceCharacters)
        counts.length++
      else {
        const copy = structuredClone(text)
        this.seen.set(copy, { text: copy, article: id, source, repeats: 1 })
      }
      inArticle.add(text)
    }
  }

  finish(): Omit<Collected, 'notices'> {
    const { options, counts } = this
    const sentences: Sentence[] = []
    for (const { text, article, repeats } of this.seen.values()) {
      if (!options.clean || repeats < options.boilerplateRepeats) sentences.push({ text, article })
    }
    const lengths = `Under ${options.minSentenceCharacters} or over ${options.maxSentenceCharacters.toLocaleString('en')}`
    const stages = [
      { stage: 'editorial', label: 'Bylines, contact lines and calls to action', removed: counts.editorial },
      { stage: 'sentence-length', label: `${lengths} characters`, removed: counts.length },
      { stage: 'duplicate', label: 'Duplicates', removed: counts.duplicate },
      { stage: 'boilerplate', label: 'Repeated boilerplate', removed: this.seen.size - sentences.length },
    ].filter(({ stage }) => options.clean || (stage !== 'editorial' && stage !== 'boilerplate'))
    const start = { stage: 'sentences', label: 'Sentences in these articles', total: counts.total }
    return { sentences, funnel: funnelSteps('sentences', start, stages) }
  }
}

function refuseEmpty(funnel: FunnelStep[]): void {
  const step = funnel.find(({ left }) => left === 0)
  if (!step) return
  if (step.removed === 0) throw new ParaPanelError('invalid', `The corpus has no ${step.unit} to mine.`)
  const remedy =
    step.unit === 'articles'
      ? { form: 'Loosen it, or turn the filters off.', command: 'Loosen it, or turn the filters off (--no-filter).' }
      : { form: 'Loosen it.', command: 'Loosen it.' }
  throw new ParaPanelError(
    'invalid',
    `The ${step.stage} filter ("${step.label}") removed all ${step.unit} that reached it (${step.removed}).`,
    [],
    remedy,
  )
}

/** The first step of mining: filters and cleans the articles, splits them, and keeps each sentence once. */
export async function collectSentences(corpus: Corpus, lang: string, options: MiningOptions): Promise<Collected> {
  const { filters, notices } = await articleFilters(corpus, lang, options)
  const stages = filters.map((filter) => ({ ...filter, removed: 0 }))
  const pool = new SentencePool(lang, options)
  let total = 0
  for await (const article of corpus()) {
    total++
    const failed = stages.find((stage) => !stage.keeps(article))
    if (failed) failed.removed++
    else pool.add(article)
  }
  const { sentences, funnel } = pool.finish()
  funnel.unshift(...funnelSteps('articles', { stage: 'articles', label: 'Articles read', total }, stages))
  refuseEmpty(funnel)
  return { sentences, funnel, notices }
}
