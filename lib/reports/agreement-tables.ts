import type { ScaleResults } from '../analysis/report'
import { naturally } from '../stats/format'
import { estimated, figure, headed, whole, type Table } from './table'
import { coefficientNames, coefficients, readAgreement } from './words/coefficients'

export function agreementTable({ criteria, withExcluded }: ScaleResults): Table {
  return {
    title: 'Agreement between raters',
    caption: 'With 95% intervals over sources; n is the number of texts with two ratings or more.',
    columns: headed(
      'Criterion',
      'Coefficient',
      'Name',
      'Value',
      'n',
      'Reading',
      ...(withExcluded ? ['With excluded raters'] : []),
    ),
    rows: criteria.flatMap(({ label, agreement }, at) =>
      coefficientNames.map((name) => [
        ...[label, coefficients[name].label, name, estimated(agreement[name]), whole(agreement[name].n)],
        readAgreement(name, agreement[name]),
        ...(withExcluded ? [estimated(withExcluded[at].agreement[name])] : []),
      ]),
    ),
  }
}

/** The same, with a column per criterion, for the eye. */
export function agreementGrid({ criteria }: ScaleResults): Table {
  return {
    title: 'Agreement between raters',
    caption: 'With 95% intervals over sources.',
    columns: headed('Coefficient', ...criteria.map(({ label }) => label)),
    rows: coefficientNames.map((name) => [
      coefficients[name].label,
      ...criteria.map(({ agreement }) => estimated(agreement[name])),
    ]),
    footer: [['Texts with two ratings or more', ...criteria.map(({ agreement }) => whole(agreement.fleiss.n))]],
  }
}

export function ratersTable({ criteria }: Pick<ScaleResults, 'criteria'>): Table {
  return {
    title: 'Raters',
    caption:
      'Bias is how many points a rater lies above the others on the same texts, with a 95% interval. The correlation is with the others’ mean, and kappa is their mean quadratic kappa with each other rater.',
    columns: headed('Criterion', 'Rater', 'Ratings', 'Mean', 'Bias', 'Correlation', 'Kappa'),
    rows: criteria.flatMap(({ label, raters }) =>
      raters
        .toSorted((a, b) => naturally(a.rater, b.rater))
        .map(({ rater, ratings, mean, bias, correlation, kappa }) => [
          ...[label, rater, whole(ratings), figure(mean)],
          ...[bias, correlation, kappa].map((result) => estimated(result, 2)),
        ]),
    ),
  }
}
