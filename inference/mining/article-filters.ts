import { baseLanguage } from '../text/language'
import { normalizeText } from '../text/normalize'
import { endsWithStop } from '../text/split-sentences'
import type { MiningOptions } from './options'

export interface Article {
  id: string
  text: string
  /** The web domain that published it, or any address there. */
  domain?: string | null
}

/** Opens a corpus from its start. It is read twice, so that no article has to stay in memory. */
export type Corpus = () => AsyncIterable<Article> | Iterable<Article>

export interface ArticleFilter {
  stage: string
  /** What it removes. */
  label: string
  keeps(article: Article): boolean
}

/** `example.de` for `https://www.Example.de/a`; empty if the article names no source. */
export const sourceOf = ({ domain }: Article): string =>
  (domain ?? '')
    .trim()
    .toLowerCase()
    .replace(/^(?:[a-z]+:\/\/)?(?:www\d?\.)?/, '')
    .split(/[/:?#]/)[0]

function countryEndings(countries: string, lang: string): string[] {
  const choice = countries.toLowerCase()
  if (choice === 'any') return []
  if (choice === 'auto') return baseLanguage(lang) === 'de' ? [`.${lang.split('-')[1]?.toLowerCase() ?? 'de'}`] : []
  return choice.split(',').map((ending) => `.${ending.trim().replace(/^\./, '')}`)
}

async function countSources(corpus: Corpus): Promise<Map<string, number>> {
  const sizes = new Map<string, number>()
  for await (const article of corpus()) {
    // A copy, since a slice of a string would keep the whole record alive.
    const source = structuredClone(sourceOf(article))
    sizes.set(source, (sizes.get(source) ?? 0) + 1)
  }
  return sizes
}

/** The paper's filters that are switched on and that this corpus has the fields for, with a notice for the others. */
export async function articleFilters(corpus: Corpus, lang: string, options: MiningOptions) {
  const filters: ArticleFilter[] = []
  const notices: string[] = []
  if (!options.filter) return { filters, notices }

  const endings = countryEndings(options.countries, lang)
  if (endings.length > 0 || options.minSourceArticles > 1) {
    const sizes = await countSources(corpus)
    const byDomain = (stage: string, label: string, keeps: (source: string) => boolean) => {
      if (sizes.size === 1 && sizes.has(''))
        notices.push(`Skipped the ${stage} filter: no article has a domain or URL.`)
      else filters.push({ stage, label, keeps: (article) => !sourceOf(article) || keeps(sourceOf(article)) })
    }
    if (endings.length > 0) {
      byDomain('country', `Not from ${endings.join(', ')}`, (source) => endings.some((end) => source.endsWith(end)))
    }
    if (options.minSourceArticles > 1) {
      const label = `From a source with under ${options.minSourceArticles.toLocaleString('en')} articles`
      byDomain('source-size', label, (source) => (sizes.get(source) ?? 0) >= options.minSourceArticles)
    }
    if (sizes.size > 1 && sizes.has('')) {
      notices.push(`Articles without a domain or URL passed the filters by domain unchecked: ${sizes.get('')}.`)
    }
  }
  if (options.minCharacters > 0) {
    filters.push({
      stage: 'length',
      label: `Under ${options.minCharacters.toLocaleString('en')} characters`,
      keeps: ({ text }) => normalizeText(text).trim().length >= options.minCharacters,
    })
  }
  if (options.finalPunctuation) {
    filters.push({
      stage: 'ending',
      label: 'Without final punctuation',
      keeps: ({ text }) => endsWithStop(text),
    })
  }
  return { filters, notices }
}
