import { readDate } from './dates'
import { overlap, type Fact, type Token, type Verdict } from './fact'
import type { FactLanguage } from './lexicon'
import { readNumber } from './numbers'

/** The numbers, times and dates of a text. */
export function findQuantities(tokens: Token[], lang: FactLanguage): Fact[] {
  const facts: Fact[] = []
  for (let at = 0; at < tokens.length;) {
    const reading = readDate(tokens, at, lang) ?? readNumber(tokens, at, lang)
    const { text, start, end } = tokens[at]
    if (reading) facts.push(...reading.facts)
    else if (/^\d/.test(text)) {
      // A result such as 2:1, or a version, is as many numbers as it has parts.
      facts.push(...text.split(/\D/).map((part): Fact => ({ kind: 'number', values: [Number(part)], start, end })))
    }
    at = reading?.next ?? at + 1
  }
  return facts
}

/** Writers round when they convert, so miles and kilometres need only agree to this share. */
const CONVERSION_TOLERANCE = 0.03
const near = (a: number, b: number, tolerance = 1e-12) =>
  a === b || Math.abs(a - b) <= tolerance * Math.max(Math.abs(a), Math.abs(b))

function agree(a: Fact, b: Fact): boolean {
  const family = ({ kind }: Fact) => (kind === 'code' ? 'number' : kind)
  if (family(a) !== family(b)) return false
  const some = (test: (x: number, y: number) => boolean) => a.values.some((x) => b.values.some((y) => test(x, y)))
  const [first, second] = [a.unit, b.unit]
  if (!first || !second) return some(near)
  if (first.dimension !== second.dimension) return false
  const ratio = Math.log10(first.factor / second.factor)
  const tolerance = near(ratio, Math.round(ratio), 1e-9) ? 1e-9 : CONVERSION_TOLERANCE
  return some((x, y) => near(x * first.factor, y * second.factor, tolerance))
}

/** For each text, how its quantities fare in the other. It does not matter how often one is mentioned. */
export function compareQuantities(source: Fact[], output: Fact[]): [Verdict[], Verdict[]] {
  const judge = (own: Fact[], other: Fact[]) =>
    own
      .filter(({ weak }) => !weak)
      .map((fact): Verdict => {
        const meanings = [fact, ...own.filter((each) => each.weak && overlap(each, fact))]
        // A time's hour confirms a plain number, but two times must agree as times.
        const confirms = (each: Fact, candidate: Fact) =>
          agree(each, candidate) && !(fact.kind === 'time' && each.weak && candidate.weak)
        const found = meanings.some((each) => other.some((candidate) => confirms(each, candidate)))
        return { kind: fact.kind, start: fact.start, end: fact.end, agreement: Number(found) }
      })
  const sides: [Verdict[], Verdict[]] = [judge(source, output), judge(output, source)]
  // "COVID-19" may become "the virus", but not "COVID-20".
  const lostCode = ({ kind, agreement }: Verdict) => kind === 'code' && agreement === 0
  if (sides.every((side) => side.some(lostCode))) return sides
  return [sides[0].filter((each) => !lostCode(each)), sides[1].filter((each) => !lostCode(each))]
}
