import {
  nominalCoefficients,
  type Counted,
  type NominalAgreement,
  type NominalCoefficient,
} from '../../analysis/kind-reports'
import type { Estimate } from '../../stats/estimate'
import { percent } from '../../stats/format'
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
  return result.value >= 0.5 ? 'better than a coin' : 'it mostly prefers the other text'
}

/** A share from 0 to 1 in percent. */
export const inPercent = (result: Estimate): Estimate =>
  result.value === null
    ? result
    : { value: 100 * result.value, ci: result.ci && [100 * result.ci[0], 100 * result.ci[1]] }

/** What marks without a category or a severity are listed under. */
export const partName = (name: string): string => name || '(none)'
