import {
  nominalCoefficients,
  type CategoryReport,
  type ComparisonReport,
  type Counted,
  type NominalAgreement,
  type NominalCoefficient,
} from '../../analysis/kind-reports'
import type { Estimate } from '../../stats/estimate'
import { count, listOf, percent, plural } from '../../stats/format'
import { coefficients, readAgreement } from './coefficients'

export const nominalWords: Record<NominalCoefficient, { label: string; method: string }> = {
  'alpha-masi': {
    label: 'Krippendorff’s alpha (MASI)',
    method: 'Agreement beyond chance on sets of labels. Two sets that overlap get part of the credit.',
  },
  'alpha-nominal': {
    label: coefficients['alpha-nominal'].label,
    method: 'Agreement beyond chance for any number of raters. Only the same answer counts.',
  },
  fleiss: coefficients.fleiss,
  cohen: coefficients.cohen,
  'gwet-ac1': {
    label: coefficients['gwet-ac1'].label,
    method: 'Exact matches beyond chance. Unlike kappa, it stays high when nearly all answers are one label.',
  },
  percent: {
    label: coefficients.percent.label,
    method: 'How often two raters gave the same answer, from 0 to 1, with no correction for chance.',
  },
}

export const markWords = {
  alpha: {
    label: 'Krippendorff’s alpha (characters)',
    method: 'Agreement beyond chance on whether each character of the output is marked.',
  },
  overlap: {
    label: 'Overlap of marks',
    method: 'Of the characters that one rater marked, the share that another marked too. For two raters, this is F1.',
  },
}

/** The coefficients that a criterion has, the leading one first. */
export const coefficientsIn = (agreement: NominalAgreement): [NominalCoefficient, Counted][] =>
  nominalCoefficients.flatMap((name) => (agreement[name] ? [[name, agreement[name]]] : []))

export function readNominal(name: NominalCoefficient, result: Estimate): string {
  if (name !== 'percent') return readAgreement(name === 'alpha-masi' ? 'alpha-nominal' : name, result)
  return result.value === null ? '' : `the same answer ${percent(result.value)} of the time`
}

export function readFirstChosen(result: Estimate): string {
  if (result.value === null || !result.ci) return ''
  if (result.ci[0] > 0.5) return 'raters lean to the text shown first'
  return result.ci[1] < 0.5 ? 'raters lean to the text shown later' : 'no clear lean to either side'
}

export function readPreference(result: Estimate): string {
  if (result.value === null) return ''
  if (result.ci && result.ci[0] <= 0.5 && result.ci[1] >= 0.5) return 'not clearly better than a coin'
  return result.value >= 0.5
    ? 'better than a coin'
    : `it mostly prefers the other text, and would reach ${percent(1 - result.value)} if turned round`
}

/** A share from 0 to 1 in percent. */
export const inPercent = (result: Estimate): Estimate =>
  result.value === null
    ? result
    : { value: 100 * result.value, ci: result.ci && [100 * result.ci[0], 100 * result.ci[1]] }

/** What marks without a category or a severity are listed under. */
export const partName = (name: string): string => name || '(none)'

/** Who leads a comparison, and how surely. */
export function readStandings({ systems, comparisons }: ComparisonReport): string {
  if (systems.length < 2) return 'No two systems have been compared yet.'
  const [{ system, winRate }, ...others] = systems
  const beaten = comparisons.filter((test) => test.a === system && test.significant && test.winRate > 0.5)
  const close = others.map((other) => other.system).filter((other) => !beaten.some(({ b }) => b === other))
  const lead = `${system} comes first, with a win rate of ${percent(winRate.value ?? 0)}`
  if (beaten.length === 0) return `${lead}, but that could be chance.`
  if (close.length > 0) return `${lead}, but is not significantly ahead of ${listOf(close, 4)}.`
  return `${lead}, and is significantly ahead of ${others.length === 1 ? others[0].system : 'all the others'}.`
}

/** The commonest label, and where systems differ. */
export function readShares({ labels, sample, systems, comparisons }: CategoryReport): string {
  const [commonest] = labels.toSorted((a, b) => b.chosen - a.chosen)
  if (!commonest?.chosen) return 'No label has been chosen yet.'
  const differing = new Set(comparisons.filter(({ significant }) => significant).map(({ label }) => `“${label}”`))
  const differences =
    differing.size > 0
      ? ` Systems differ significantly in ${listOf([...differing], 4)}.`
      : ' No two systems differ significantly.'
  const tied = labels.filter(({ chosen }) => chosen === commonest.chosen).map(({ label }) => `“${label}”`)
  const lead =
    tied.length > 1 ? `${listOf(tied, 4)} are the commonest labels, each` : `${tied[0]} is the commonest label,`
  return `${lead} chosen in ${count(commonest.chosen)} of ${plural(sample.ratings, 'answer')}.${systems.length > 1 ? differences : ''}`
}
