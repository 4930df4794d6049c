import type { Entity } from '../../models/models'
import { baseLanguage } from '../../text/language'
import { compareFuzzily } from '../facts/compare-facts'
import type { TextPair } from '../metric'
import { loneAttribution } from './attribution'
import { swappedWords } from './swapped-words'

/** What rules find in a pair's words. They see small changes that the models overlook. */
export interface Wording {
  /** The share of numbers, dates, names and negations that only one text has. */
  factsLost: number
  swapped: boolean
  attributionLost: boolean
  /** The same, in sentences. */
  notes: string[]
}

/** Capitals inside an English sentence find most names, and spare a fourth model. */
const namesIn = (text: string): Entity[] =>
  Array.from(text.matchAll(/(?<=[\p{Ll}\d,] )\p{Lu}\p{L}+(?: \p{Lu}\p{L}+)*/gu), ({ 0: name, index }) => {
    return { start: index, end: index + name.length, type: 'MISC', probability: 1 }
  })

/** There are rules for English and German. In other languages they find nothing. */
export function checkWording({ source, output }: TextPair, language: string): Wording {
  const lang = baseLanguage(language)
  if (lang !== 'en' && lang !== 'de') return { factsLost: 0, swapped: false, attributionLost: false, notes: [] }

  const tagged = (text: string) => ({ text, entities: lang === 'en' ? namesIn(text) : [] })
  const verdicts = compareFuzzily(tagged(source), tagged(output), lang)
  const attributions = [loneAttribution(source, output, lang), loneAttribution(output, source, lang)]
  const swap = swappedWords(source, output, lang)
  const notes = Object.entries({ source, output }).flatMap(([side, text], at) => {
    const facts = verdicts[at].filter(({ agreement }) => agreement < 1).map(({ start, end }) => text.slice(start, end))
    return [
      ...(facts.length > 0 ? [`Only in the ${side}: “${[...new Set(facts)].join('”, “')}”.`] : []),
      ...(attributions[at] ? [`Only the ${side} gives it as someone’s word (“${attributions[at]}”).`] : []),
    ]
  })
  if (swap) notes.push(`“${swap[0].text}” and “${swap[1].text}” have changed places.`)
  const facts = verdicts.flat()
  const factsLost = facts.reduce((sum, { agreement }) => sum + (1 - agreement) / facts.length, 0)
  return { factsLost, swapped: Boolean(swap), attributionLost: attributions.some(Boolean), notes }
}
