import type { Entity } from '../../models/models'
import type { Span } from '../../text/split-sentences'
import { monthAt } from './dates'
import { overlap, tokenize, type Verdict } from './fact'
import type { FactLanguage } from './lexicon'
import { compareNames } from './names'
import { compareNegation } from './negation'
import { compareQuantities, findQuantities } from './quantities'

export interface TaggedText {
  text: string
  entities: Entity[]
}

/** The verdicts on the source's facts, and on the output's. */
export type Comparison = (source: TaggedText, output: TaggedText, lang: FactLanguage) => [Verdict[], Verdict[]]

/** Names, numbers in digits, and dates that have a day or a year beside the month. */
function literalFacts({ text, entities }: TaggedText, lang: FactLanguage): (Span & { kind: string })[] {
  const tokens = tokenize(text)
  const facts = entities.map(({ start, end }) => ({ kind: 'name', start, end }))
  const isNumeral = (at: number) => /^\d/.test(tokens[at]?.text ?? '')
  const add = (kind: string, first: number, last: number) => {
    const fact = { kind, start: tokens[first].start, end: tokens[last].end }
    if (!facts.some((other) => overlap(other, fact))) facts.push(fact)
  }
  tokens.forEach((_, at) => {
    if (monthAt(tokens, at, lang) === undefined) return
    const first = isNumeral(at - 1)
      ? at - 1
      : isNumeral(at - 2) && /^(?:\.|st|nd|rd|th)$/.test(tokens[at - 1].text)
        ? at - 2
        : at
    const last = !isNumeral(at + 1)
      ? at
      : tokens[at + 2]?.text === ',' && /^\d{4}$/.test(tokens[at + 3]?.text ?? '')
        ? at + 3
        : at + 1
    if (first < last) add('date', first, last)
  })
  tokens.forEach((_, at) => isNumeral(at) && add('number', at, at))
  return facts
}

/** The paper's way: a fact is there if the other text has a fact with exactly the same letters. */
export const compareExactly: Comparison = (source, output, lang) => {
  const [first, second] = [source, output].map((side) =>
    literalFacts(side, lang).map((fact) => ({ ...fact, text: side.text.slice(fact.start, fact.end) })),
  )
  const judge = (own: typeof first, other: typeof first) =>
    own.map(({ text, ...fact }) => ({ ...fact, agreement: Number(other.some((each) => each.text === text)) }))
  return [judge(first, second), judge(second, first)]
}

/** Facts are compared by what they mean: quantities by value, names by their words, negations by their number. */
export const compareFuzzily: Comparison = (source, output, lang) => {
  const [first, second] = [source, output].map(({ text, entities }) => {
    const tokens = tokenize(text)
    // Theresa May is no month, and "Montagabend" no name, whatever the tagger thinks.
    const people = entities.filter(
      ({ type, start, end }) => type.startsWith('PER') && text.slice(start, end).includes(' '),
    )
    const quantities = findQuantities(tokens, lang).filter(
      (fact) => fact.kind !== 'month' || !people.some((name) => overlap(name, fact)),
    )
    const within = (entity: Span) => quantities.some(({ start, end }) => start <= entity.start && entity.end <= end)
    return { tokens, quantities, entities: entities.filter((entity) => !within(entity)) }
  })
  const results = [
    compareQuantities(first.quantities, second.quantities),
    compareNames(first, second, lang === 'de'),
    compareNegation(first.tokens, second.tokens, lang),
  ]
  return [results.flatMap(([verdicts]) => verdicts), results.flatMap(([, verdicts]) => verdicts)]
}
