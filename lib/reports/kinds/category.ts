import type { CategoryReport } from '../../analysis/kind-reports'
import type { ScaleResults } from '../../analysis/report'
import { estimate, listOf, naturally, scoreDigits } from '../../stats/format'
import { estimated, figure, headed, probability, whole, type Cell, type Table } from '../table'
import { inPercent, nominalWords } from '../words/kinds'
import { metricLabel } from '../words/metric-label'
import type { KindWriter } from './kind-writer'
import { agreementInWords, nominalAgreementTable, perCriterion, WILSON } from './nominal-tables'

function sharesTable({ label, labels, systems, several, lead, agreement }: CategoryReport): Table {
  const intervals = ', with 95% intervals over sources'
  const alpha = agreement[lead]
  return {
    title: `Labels: ${label}`,
    caption: `The percentage of answers with each label${intervals}; n is the number of rated texts.${several ? ' An answer may hold several labels.' : ''}${alpha && alpha.value !== null ? ` ${nominalWords[lead].label} is ${estimate(alpha)}.` : ''}`,
    explains: { intervals },
    columns: headed('System', ...labels.map((each) => each.label), 'n'),
    rows: systems.map(({ system, shares, n }) => [
      system,
      ...labels.map((each) => estimated(inPercent(shares[each.label]), 1)),
      whole(n),
    ]),
  }
}

const labelsTable = (criteria: CategoryReport[]): Table => ({
  title: 'Agreement by label',
  caption:
    'Krippendorff’s alpha on whether each label applies, with 95% intervals over sources, and the label that another rater most often chose in its place.',
  columns: headed('Criterion', 'Label', 'Chosen', 'Alpha', 'Confused with', 'How often (%)'),
  rows: criteria.flatMap((criterion) =>
    criterion.labels.map(({ label, chosen, alpha }) => {
      const rival = criterion.confusions
        .filter(({ a, b }) => a === label && b !== label)
        .sort((x, y) => y.share - x.share)
        .at(0)
      return [
        criterion.label,
        label,
        whole(chosen),
        estimated(alpha),
        rival?.b ?? null,
        figure(rival && 100 * rival.share, 1),
      ]
    }),
  ),
})

const testsTable = (criteria: CategoryReport[]): Table => ({
  title: 'Differences in labels',
  caption:
    'Two-sided t-tests on a label’s share per source, with Holm’s correction over all labels and systems of a criterion. Differences are in percentage points.',
  columns: headed('Criterion', 'Label', 'System', 'Against', 'Test', 'Difference', 'p', 'p (Holm)'),
  rows: criteria.flatMap((criterion) =>
    criterion.comparisons.map(({ label, a, b, test, difference, ci, p, pHolm, significant }): Cell[] => [
      ...[criterion.label, label, a, b, test],
      { value: 100 * difference, ci: [100 * ci[0], 100 * ci[1]], digits: 1, bold: significant },
      ...[probability(p), probability(pHolm)],
    ]),
  ),
})

const ratersTable = (criteria: CategoryReport[]): Table => ({
  title: 'Raters of categories',
  caption: 'How often the other raters of a text answered as each rater did, with 95% intervals.',
  columns: headed('Criterion', 'Rater', 'Ratings', 'Agreeing (%)'),
  rows: criteria.flatMap(({ label, raters }) =>
    raters
      .toSorted((a, b) => naturally(a.rater, b.rater))
      .map(({ rater, ratings, agreeing }) => [label, rater, whole(ratings), estimated(inPercent(agreeing), 0)]),
  ),
})

const judgesTable = (criteria: CategoryReport[], report: ScaleResults): Table => ({
  title: 'Judges against labels',
  caption:
    'How often each judge’s answer is a rater’s, and Cohen’s kappa between the two, with 95% intervals over sources.',
  columns: headed('Criterion', 'Metric', 'n', 'Accuracy (%)', 'Kappa'),
  rows: criteria.flatMap(({ label, labelJudges }) =>
    labelJudges.map(({ metric, n, accuracy, kappa }) => [
      ...[label, metricLabel(report, metric), whole(n), estimated(inPercent(accuracy), 1), estimated(kappa, 2)],
    ]),
  ),
})

const separationsTable = (criteria: CategoryReport[], report: ScaleResults): Table => ({
  title: 'Metrics against labels',
  caption:
    'The mean score of the texts with each label. AUC is the chance that such a text scores higher than one without the label, with a 95% interval over sources; 0.5 is chance.',
  columns: headed('Criterion', 'Metric', 'Label', 'n', 'Mean score', 'AUC'),
  rows: criteria.flatMap((criterion) =>
    criterion.separations.map(({ metric, label, n, mean, auc }) => {
      const digits = scoreDigits(
        criterion.separations.filter((each) => each.metric === metric).map((each) => each.mean),
      )
      return [criterion.label, metricLabel(report, metric), label, whole(n), figure(mean, digits), estimated(auc, 2)]
    }),
  ),
})

export const categoryWriter: KindWriter<CategoryReport> = {
  tables: {
    human: (criteria) => perCriterion(criteria, sharesTable),
    agreement: (criteria) => [
      nominalAgreementTable(
        criteria,
        'Agreement on categories',
        'With 95% intervals over sources; n is the number of texts with two ratings or more.',
      ),
      labelsTable(criteria),
    ],
    tests: (criteria) => [testsTable(criteria)],
    raters: (criteria) => [ratersTable(criteria)],
    correlations: (criteria, report) => [judgesTable(criteria, report), separationsTable(criteria, report)],
  },
  task: ({ labels, several }) =>
    `${several ? 'any' : 'one'} of ${listOf(
      labels.map(({ label }) => `“${label}”`),
      12,
    )}`,
  methods(criteria, { options }) {
    const tests = criteria.flatMap(({ comparisons }) => comparisons)
    const paired = criteria.filter(({ sample }) => sample.pairableSources > 0)
    return [
      'A label’s share is the mean, over a system’s texts, of the share of raters who chose it.',
      options.resamples > 0 && `Shares have 95% ${WILSON}.`,
      tests.length > 0 &&
        `Shares were compared by two-sided paired t-tests over sources${tests.some(({ test }) => test === 'unpaired') ? ', or by Welch’s test where two systems shared too few' : ''}, with Holm’s correction over all labels and systems of a criterion at the 5% level.`,
      paired.length > 0 &&
        `Agreement on labels follows Krippendorff (2004)${criteria.some(({ several }) => several) ? ', with the MASI distance between sets of labels (Passonneau 2006)' : ''}.`,
      ...paired.map(({ label, agreement }) => `For ${label}: ${agreementInWords(agreement)}.`),
      criteria.some(({ labelJudges }) => labelJudges.length > 0) &&
        'Judges that answer with a label were compared with single raters by accuracy and Cohen’s kappa.',
      criteria.some(({ separations }) => separations.length > 0) &&
        'Numeric scores were related to each label by the area under the ROC curve (Obuchowski 1997).',
    ]
  },
}
