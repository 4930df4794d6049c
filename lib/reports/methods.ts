import { MOST_SYSTEMS_TESTED } from '../analysis/compare-systems'
import type { CriterionReport, ScaleReport, ScaleResults } from '../analysis/report'
import { count, estimate, listOf, plural, range } from '../stats/format'
import { kindMethods, taskOf } from './kinds/list'
import { savingMethods } from './words/assisted'
import { coefficients, headlineCoefficients, onSlider } from './words/coefficients'
import { judgeMethods } from './words/judges'
import { payInWords, recruitmentInWords, timeInWords } from './words/people'
import { sliceMethods } from './words/slices'

function endsOf({ scale, pointLabels, decimals, lowerIsBetter }: ScaleReport): string {
  const ends = scale
    .map((point, end) => (pointLabels?.at(-end) ? `${point} = “${pointLabels.at(-end)}”` : point))
    .join(' to ')
  return `${ends}${decimals ? ', with decimals' : ''}${lowerIsBetter ? '; lower is better' : ''}`
}

function wordingOf(criterion: CriterionReport): string {
  const { label, question, showsSource } = criterion
  const task = criterion.kind === 'scale' ? endsOf(criterion) : taskOf(criterion)
  const details = [question && `“${question}”`, task, showsSource === false && 'shown without the source']
  return `${label} (${details.filter(Boolean).join('; ')})`
}

/** Who rated, and how far they got. */
export function aboutRaters({ about: { study }, raters, options }: ScaleResults): (string | false | undefined)[] {
  const excluded = raters
    .filter((rater) => rater.excluded !== undefined)
    .map(({ name, excluded: reason, ratings }) => `${name} (${plural(ratings, 'rating')}; reason: ${reason})`)
  const members = raters.filter(({ member, ratings }) => member && ratings > 0).length
  const isCounted = options.excluded === 'include'
  return [
    study &&
      study.progress.done < study.progress.planned &&
      `${study.status === 'closed' ? 'When the study was closed' : 'At the time of this analysis'}, ${count(study.progress.done)} of the ${count(study.progress.planned)} planned answers had been given.`,
    excluded.length > 0
      ? `We ${isCounted ? 'kept' : 'left out'} the ratings of ${plural(excluded.length, 'rater')}${isCounted ? ' marked for exclusion' : ''}: ${listOf(excluded, Infinity)}.`
      : study && 'No rater was excluded.',
    members > 0 &&
      `${plural(members, 'rater')} belonged to the project, and could see the sources and which system wrote what.`,
  ]
}

/** Of the notes on reading a file, these say what was done to the ratings. The others advise the file's owner. */
const TREATS_RATINGS = /^(Repeated ratings of|Scores such as) /

/** What the notices warn of, as far as it is a fact about the method. */
function limitations({ about, sample, criteria, metrics, notices }: ScaleResults): (string | false)[] {
  const inferred = criteria.filter(({ scaleInferred }) => scaleInferred).map(({ label }) => label)
  const gaps = metrics
    .filter(({ n }) => n < sample.units)
    .map(({ label, n }) => `${label} (${plural(sample.units - n, 'text')})`)
  return [
    notices.some(({ kind }) => kind === 'uneven') && 'The systems were not all rated on the same sources.',
    sample.systems > MOST_SYSTEMS_TESTED &&
      `Only the ${MOST_SYSTEMS_TESTED} systems with the most rated sources were tested against each other.`,
    inferred.length > 0 &&
      `For ${listOf(inferred, Infinity)}, we took the lowest and the highest rating as the ends of the scale.`,
    gaps.length > 0 && `Texts without a score were left out of the results of ${listOf(gaps, Infinity)}.`,
    ...about.notes.filter((note) => TREATS_RATINGS.test(note)),
  ]
}

/** A paragraph for a paper's methods section. It states only what the report holds. */
export function methodsParagraph(report: ScaleResults): string {
  const { about, sample, criteria, allCriteria, metrics, options, notices } = report
  const rated = criteria.filter(({ sample }) => sample.pairableSources > 0)
  const ratedOnce = allCriteria.filter(
    ({ kind, sample }) => kind !== 'text' && sample.ratings > 0 && sample.pairableSources === 0,
  )
  const perUnit = allCriteria.flatMap(({ kind, sample }) =>
    kind !== 'comparison' && sample.ratings > 0 ? sample.ratersPerUnit : [],
  )
  const normalized = {
    none: '',
    unit: ', mapped to the range 0 to 1',
    z: ', after each rater’s scores were turned into z-scores per criterion',
  }[options.normalize]
  const agreements = rated.map(({ label, lead, agreement }) => {
    const values = headlineCoefficients({ lead }).map(
      (name) => `${coefficients[name].label} ${estimate(agreement[name])}`,
    )
    return `For ${label}: ${listOf(values)}.`
  })
  const unpaired = criteria.some(({ comparisons }) => comparisons.some(({ test }) => test === 'unpaired'))

  return [
    notices.find(({ kind }) => kind === 'simulated')?.text,
    `We evaluated ${plural(sample.units, 'text')} that ${plural(sample.systems, 'system')} produced for ${plural(sample.sources, 'source')}.`,
    `${plural(sample.raters, 'rater')} gave ${plural(sample.ratings, 'rating')}${perUnit.length ? `, ${range([Math.min(...perUnit), Math.max(...perUnit)])} per text and criterion` : ''}.`,
    `The ${allCriteria.length === 1 ? 'criterion was' : 'criteria were'} ${listOf(allCriteria.map(wordingOf), Infinity)}.`,
    ...(about.study?.procedure ?? []),
    ...recruitmentInWords(about.study?.people),
    timeInWords(about.study?.people),
    ...payInWords(about.study?.people),
    ...aboutRaters(report),
    ...(about.study?.adjudication?.sentences ?? []),
    criteria.length > 0 && `A system’s score is the mean over its texts of each text’s mean rating${normalized}.`,
    options.resamples > 0 &&
      `${criteria.length < allCriteria.length ? 'Unless stated otherwise, brackets' : 'Brackets'} hold 95% bias-corrected and accelerated bootstrap intervals from ${count(options.resamples)} resamples of the sources (seed ${options.seed}), with the raters taken as fixed.`,
    criteria.some(({ comparisons }) => comparisons.length > 0) &&
      `Systems were compared by two-sided paired t-tests on their mean rating per source${unpaired ? ', or by Welch’s test where they shared too few sources' : ''}, with Holm’s correction within each criterion at the 5% level.`,
    ...kindMethods(report),
    ...savingMethods(report),
    ...sliceMethods(report),
    ...limitations(report),
    agreements.length > 0 &&
      `Agreement was as follows${rated.every(onSlider) ? '' : ', with Cohen’s kappa averaged over pairs of raters'}. ${agreements.join(' ')}`,
    ratedOnce.length > 0 &&
      `Agreement cannot be given${
        ratedOnce.length < allCriteria.length
          ? ` for ${listOf(
              ratedOnce.map(({ label }) => label),
              Infinity,
            )}`
          : ''
      }, since nothing was judged by two raters.`,
    metrics.length > 0 &&
      `The automatic metrics were ${listOf(
        metrics.map(({ label, signature }) => (signature ? `${label} (${signature})` : label)),
        Infinity,
      )}.`,
    metrics.length > 0 &&
      criteria.length > 0 &&
      'They were related to the mean ratings by Pearson’s r, Spearman’s rho, Kendall’s tau-b and tie-calibrated pairwise accuracy.',
    metrics.length > 1 &&
      criteria.length > 0 &&
      options.resamples > 0 &&
      'Metrics were compared with each other by permutation tests over sources, with Holm’s correction.',
    ...judgeMethods(report),
    `The analysis was made with ParaPanel${about.study?.fingerprint ? ` (study fingerprint ${about.study.fingerprint.slice(0, 12)})` : ''}.`,
  ]
    .filter(Boolean)
    .join(' ')
}
