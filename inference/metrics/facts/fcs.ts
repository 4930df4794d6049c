import { z } from 'zod'
import { baseLanguage } from '../../text/language'
import type { Mark, Marked } from '../marks'
import type { Finding, TextPair } from '../metric'
import { modelOption, neuralMetric } from '../neural/neural-metric'
import { compareExactly, compareFuzzily, type Comparison } from './compare-facts'
import type { Verdict } from './fact'
import { doubtfulNames } from './german-names'
import { findNameTagger } from './name-tagger'

/** Every fact is compared with every other, which takes seconds at this length. */
const MOST_CHARACTERS = 50_000

function marksOf(pair: TextPair, [source, output]: Verdict[][]): Mark[] {
  return (['source', 'output'] as const).flatMap((side) =>
    (side === 'source' ? source : output)
      .filter(({ agreement }) => agreement < 1)
      .sort((a, b) => a.start - b.start)
      .filter(({ start }, at, all) => start !== all[at - 1]?.start)
      .map(({ kind, start, end }) => ({ side, kind, start, end, text: pair[side].slice(start, end) })),
  )
}

function nameDifferences(marks: Mark[]): string[] {
  return (['source', 'output'] as const).flatMap((side) => {
    const named = new Set(marks.filter((mark) => mark.side === side).map(({ kind, text }) => `“${text}” (${kind})`))
    return named.size > 0 ? [`Only in the ${side}: ${[...named].join(', ')}.`] : []
  })
}

function nameDoubts(words: Iterable<string>): string[] {
  const named = [...new Set(words)].map((word) => `“${word}”`)
  return named.length > 0
    ? [`In one text only, but not counted, as it may be an ordinary noun: ${named.join(', ')}.`]
    : []
}

interface Definition {
  name: string
  label: string
  description: string
  builtOn?: string
  compare: Comparison
  /** From the agreement of each fact of either text, of which there is at least one. */
  score(agreements: number[]): number
}

const factMetric = ({ compare, score, ...about }: Definition) =>
  neuralMetric({
    ...about,
    version: 2,
    measures: 'meaning',
    more: 'higher',
    range: [0, 1],
    readsAsWritten: true,
    options: z.strictObject({ model: modelOption('A named-entity model, or "none" to leave names unchecked.') }),
    async setUp({ models, options, ...context }) {
      const lang = baseLanguage(context.lang)
      if (lang !== 'en' && lang !== 'de') return { reason: 'Numbers and dates are read only in English and German.' }
      const tagger = await findNameTagger(models, lang, options.model)
      if (tagger.reason !== undefined) return tagger
      const fits = ({ source, output }: TextPair) => Math.max(source.length, output.length) <= MOST_CHARACTERS
      return {
        signature: { ...tagger.signature, lang },
        async count(pairs) {
          const names = await tagger.tag(pairs.filter(fits).flatMap(({ source, output }) => [source, output]))
          const tagged = (text: string) => ({ text, entities: names.get(text) ?? [] })
          return pairs.map((pair): Finding => {
            if (!fits(pair)) return { counts: null, note: `Too long: the limit is ${MOST_CHARACTERS} characters.` }
            const found = compare(tagged(pair.source), tagged(pair.output), lang)
            const doubtful = tagger.signature.standIn ? doubtfulNames(pair, found) : new Map<Verdict, string>()
            const verdicts = found.map((own) => own.filter((verdict) => !doubtful.has(verdict)))
            const agreements = verdicts.flat().map(({ agreement }) => agreement)
            const marks = marksOf(pair, verdicts)
            return {
              counts: [agreements.length > 0 ? score(agreements) : 1],
              note:
                [...nameDifferences(marks), ...nameDoubts(doubtful.values()), tagger.caveat ?? ''].join(' ').trim() ||
                undefined,
              detail: marks.length > 0 ? ({ marks } satisfies Marked) : undefined,
            }
          })
        },
      }
    },
  })

export const fcs = factMetric({
  name: 'fcs',
  label: 'Facts, exact',
  description: '1 if both texts hold exactly the same numbers, dates and names, letter for letter, and else 0.',
  compare: compareExactly,
  score: (agreements) => Number(agreements.every((agreement) => agreement === 1)),
})

export const fcsFuzzy = factMetric({
  name: 'fcs-fuzzy',
  builtOn: 'fcs',
  label: 'Facts, fuzzy',
  description: 'The share of numbers, dates, names and negations that both texts have, however they are written.',
  compare: compareFuzzily,
  score: (agreements) => agreements.reduce((sum, agreement) => sum + agreement) / agreements.length,
})
