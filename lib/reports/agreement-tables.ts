import type { ScaleResults } from '../analysis/report'
import { naturally } from '../stats/format'
import { estimated, figure, headed, namingRows, whole, type Table } from './table'
import { coefficientNames, coefficients, coefficientsFor, readAgreement } from './words/coefficients'

export function agreementTable({ criteria, withExcluded }: ScaleResults): Table {
  return {
    title: 'Agreement between raters',
    caption: 'With 95% intervals over sources; n is the number of texts with two ratings or more.',
    explains: { intervals: 'With 95% intervals over sources;' },
    columns: [
      { header: 'Criterion' },
      namingRows('Coefficient'),
      ...headed('Name', 'Value', 'n', 'Reading', ...(withExcluded ? ['With excluded raters'] : [])),
    ],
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
  const names = coefficientsFor(criteria)
  const lacking =
    names.length < coefficientNames.length
      ? ' The kappas and other coefficients that need categories are undefined, since these ratings have decimals.'
      : ''
  return {
    title: 'Agreement between raters',
    caption: `With 95% intervals over sources.${lacking}`,
    explains: { intervals: 'With 95% intervals over sources.' },
    columns: [
      { header: 'Coefficient' },
      ...criteria.map(({ label, criterion }) => ({ header: label, name: criterion })),
    ],
    rows: names.map((name) => [
      coefficients[name].label,
      ...criteria.map(({ agreement }) => estimated(agreement[name])),
    ]),
    footer: [['Texts with two ratings or more', ...criteria.map(({ agreement }) => whole(agreement.fleiss.n))]],
  }
}

export function ratersTable({ criteria }: Pick<ScaleResults, 'criteria'>): Table {
  const withKappa = criteria.some(({ decimals }) => !decimals)
  return {
    title: 'Raters',
    caption: `Bias is how many points a rater lies above the others on the same texts, with a 95% interval. The correlation is with the others’ mean${withKappa ? ', and kappa is their mean quadratic kappa with each other rater' : ''}.`,
    explains: { intervals: ', with a 95% interval' },
    columns: [
      { header: 'Criterion' },
      namingRows('Rater'),
      ...headed('Ratings', 'Mean', 'Bias', 'Correlation', ...(withKappa ? ['Kappa'] : [])),
    ],
    rows: criteria.flatMap(({ label, raters }) =>
      raters
        .toSorted((a, b) => naturally(a.rater, b.rater))
        .map(({ rater, ratings, mean, bias, correlation, kappa }) => [
          ...[label, rater, whole(ratings), figure(mean)],
          ...[bias, correlation, ...(withKappa ? [kappa] : [])].map((result) => estimated(result, 2)),
        ]),
    ),
  }
}
