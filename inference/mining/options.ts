import { z } from 'zod'
import { nameField } from '@/core/fields'
import { EMBEDDING_MODEL } from '../models/catalog'

const count = (value: number) => z.number().int().min(0).default(value)

/** The defaults are the German-paraphrase paper's, where it gives one. */
export const miningOptions = z.strictObject({
  threshold: z
    .number()
    .min(0)
    .max(1)
    .default(0.935)
    .meta({ title: 'Cosine threshold' })
    .describe('Two sentences at least this similar are a pair. Lower finds more pairs, and more wrong ones.'),
  filter: z
    .boolean()
    .default(true)
    .meta({ title: 'Filter articles' })
    .describe('Apply the filters by country, source, length and ending. Off keeps every article.'),
  countries: nameField
    .regex(/^(auto|any|\.?[a-z.]+(\s*,\s*\.?[a-z.]+)*)$/i, 'Give auto, any, or domain endings such as de,at')
    .default('auto')
    .meta({ title: 'Countries' })
    .describe(
      'Domain endings to keep, such as de,at. "auto" keeps .de for German and everything otherwise; "any" keeps all.',
    ),
  minSourceArticles: count(1000)
    .meta({ title: 'Fewest articles per source' })
    .describe('A web domain with fewer articles is dropped.'),
  minCharacters: count(700).meta({ title: 'Fewest characters per article' }).describe('A shorter article is dropped.'),
  finalPunctuation: z
    .boolean()
    .default(true)
    .meta({ title: 'Require final punctuation' })
    .describe(
      'Drop an article that does not end in . ! or ?, since it is probably cut off. A closing quote may follow.',
    ),
  clean: z
    .boolean()
    .default(true)
    .meta({ title: 'Remove editorial lines' })
    .describe('Remove bylines, datelines, contact lines, calls to action and repeated boilerplate.'),
  boilerplateRepeats: z
    .number()
    .int()
    .min(2)
    .default(5)
    .meta({ title: 'Repeats that make boilerplate', advanced: true })
    .describe('A sentence that this many articles of one source share is boilerplate.'),
  minSentenceCharacters: count(10)
    .meta({ title: 'Fewest characters per sentence', advanced: true })
    .describe('A shorter sentence is dropped.'),
  maxSentenceCharacters: count(1000)
    .meta({ title: 'Most characters per sentence', advanced: true })
    .describe('A longer one is usually a table or a list, and is dropped.'),
  model: nameField
    .min(1)
    .default(EMBEDDING_MODEL)
    .meta({ title: 'Embedding model', advanced: true })
    .describe('A sentence-embedding checkpoint, by hub name or folder.'),
  search: z
    .enum(['auto', 'exact', 'approximate'])
    .default('auto')
    .meta({ title: 'Search', advanced: true })
    .describe('"auto" compares every two sentences up to 20,000, and uses a nearest-neighbour index beyond.'),
})

export type MiningOptions = z.output<typeof miningOptions>
