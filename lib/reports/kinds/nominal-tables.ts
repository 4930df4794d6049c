import type { CategoryReport, ComparisonReport, NominalAgreement } from '../../analysis/kind-reports'
import { estimate, listOf } from '../../stats/format'
import { estimated, headed, whole, type Table } from '../table'
import { coefficientsIn, nominalWords, readNominal } from '../words/kinds'

type Nominal = CategoryReport | ComparisonReport

/** It has the columns of the scales' table, so that a CSV file holds both in one. */
export function nominalAgreementTable(criteria: Nominal[], title: string, caption: string): Table {
  const anyExcluded = criteria.some(({ withExcluded }) => withExcluded)
  return {
    title,
    caption,
    columns: headed(
      'Criterion',
      'Coefficient',
      'Name',
      'Value',
      'n',
      'Reading',
      ...(anyExcluded ? ['With excluded raters'] : []),
    ),
    rows: criteria.flatMap(({ label, agreement, withExcluded }) =>
      coefficientsIn(agreement).map(([name, result]) => [
        ...[label, nominalWords[name].label, name, estimated(result), whole(result.n), readNominal(name, result)],
        ...(anyExcluded ? [estimated(withExcluded?.agreement[name] ?? result)] : []),
      ]),
    ),
  }
}

/** A table for each criterion, and again with the excluded raters where there are any. */
export function perCriterion<Criterion extends Nominal>(
  criteria: Criterion[],
  tableOf: (criterion: Criterion) => Table,
): Table[] {
  return criteria.flatMap((criterion) => {
    const table = tableOf(criterion)
    if (!criterion.withExcluded) return table
    return [
      table,
      { ...tableOf({ ...criterion, ...criterion.withExcluded }), title: `${table.title}, with the excluded raters` },
    ]
  })
}

export const agreementInWords = (agreement: NominalAgreement): string =>
  listOf(
    coefficientsIn(agreement).map(
      ([name, result]) => `${name === 'percent' ? 'observed agreement' : nominalWords[name].label} ${estimate(result)}`,
    ),
  )

export const WILSON = 'Wilson intervals at the effective sample size, with sources as clusters (Korn and Graubard 1998)'
