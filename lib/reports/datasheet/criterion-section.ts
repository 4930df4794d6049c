import { conditionNote } from '../../analysis/kind-notices'
import { isScale, type CriterionReport, type ScaleResults } from '../../analysis/report'
import type { RatedCriterion } from '../../ratings/criterion'
import type { Estimate } from '../../stats/estimate'
import { count, estimate, fixed, listOf, percent, plural } from '../../stats/format'
import { savingMethods } from '../words/assisted'
import { coefficients, headlineCoefficients } from '../words/coefficients'
import { coefficientsIn, markWords, nominalWords } from '../words/kinds'
import { entry, type Entry, type Section } from './entry'
import { instrumentOf } from './instruments'

const AGAINST_INPUT = 'The output against its input.'
const BY_ITSELF = 'The output by itself.'

/** How such criteria are usually classed. That is a judgement, so the author is asked to confirm it. */
const usualClasses = new Map([
  ['meaning', ['Correctness.', 'Content.', AGAINST_INPUT]],
  ['fluency', ['Goodness.', 'Form.', BY_ITSELF]],
  ['coherence', ['Goodness.', 'Content.', BY_ITSELF]],
  ['diversity', ['A feature.', 'Form.', AGAINST_INPUT]],
  ['quality', ['Goodness.', 'Both.']],
])

function classes({ measures = '', showsSource }: RatedCriterion): Entry[] {
  const [type, aspect, frame] = usualClasses.get(measures) ?? []
  const confirm = (proposal?: string) => proposal && `Confirm this, which is usual for a criterion of ${measures}.`
  const alone = showsSource === false
  return [
    entry('4.1.1', 'Is it a matter of correctness, of goodness, or of having some feature?', type, confirm(type)),
    entry('4.1.2', 'Is it about form, content or both?', aspect, confirm(aspect)),
    entry(
      '4.1.3',
      'Is the output judged by itself, against its input, or against something outside the system?',
      alone ? `${BY_ITSELF} Its source was hidden.` : frame,
      !alone && confirm(frame),
    ),
  ]
}

function agreementOf(results: CriterionReport): [label: string, value: Estimate][] {
  if (results.kind === 'text') return []
  if (!isScale(results))
    return coefficientsIn(results.agreement).map(([name, value]) => [nominalWords[name].label, value])
  const { errors, agreement } = results
  const ofMarks = errors ? (['alpha', 'overlap'] as const) : []
  return [
    ...headlineCoefficients(results).map((name): [string, Estimate] => [coefficients[name].label, agreement[name]]),
    ...ofMarks.map((name): [string, Estimate] => [markWords[name].label, errors!.agreement[name]]),
  ]
}

function testsOf(results: CriterionReport): string {
  if (results.kind === 'text' || results.comparisons.length === 0) return 'No systems were tested against each other.'
  const tests = results.comparisons.map(({ test }) => test)
  const fallback = tests.includes('unpaired')
    ? ', or Welch’s test where two systems shared too few'
    : tests.includes('indirect')
      ? ', or a Wald test of strengths where two systems hardly met'
      : ''
  const [tested, effect] = isScale(results)
    ? ['the mean rating', 'the difference between two means']
    : results.kind === 'category'
      ? ['each label’s share', 'the difference between two shares']
      : ['wins less losses', 'the rate at which one system beats the other']
  return `Two-sided paired t-tests on ${tested} per source${fallback}, with Holm’s correction within the criterion at the 5% level. The size of an effect is ${effect}, with its 95% interval.`
}

function agreementEntries(results: CriterionReport, { about: { study }, options }: ScaleResults): Entry[] {
  const between = agreementOf(results)
  const repeats = study?.repeats?.find(({ criterion }) => criterion === results.criterion)
  const notMeasured = 'It was not measured.'
  const noRepeats = study?.setup && notMeasured
  return [
    entry(
      '4.3.11.1',
      'How was agreement between raters measured?',
      between.length === 0
        ? notMeasured
        : [
            `${listOf(between.map(([label]) => label))}, on the raters’ original answers.`,
            options.resamples > 0 && 'Brackets hold 95% intervals over sources.',
          ],
    ),
    entry(
      '4.3.11.2',
      'How high was it?',
      between.length === 0
        ? notMeasured
        : `${between.map(([label, value]) => `${label} ${estimate(value)}`).join('; ')}.`,
    ),
    entry(
      '4.3.12.1',
      'How was raters’ agreement with themselves measured?',
      repeats
        ? 'Raters got some screens a second time without being told. The distance between two answers runs from 0, for the same answer, to 1.'
        : noRepeats,
    ),
    entry(
      '4.3.12.2',
      'How high was it?',
      repeats
        ? `Of ${plural(repeats.pairs, 'repeated answer')}, ${count(repeats.same)} (${percent(repeats.same / repeats.pairs)}) were the same. The mean distance was ${fixed(repeats.distance)}.`
        : noRepeats,
    ),
  ]
}

const normalizing = {
  none: undefined,
  unit: 'Ratings were first mapped to the range 0 to 1.',
  z: 'Each rater’s ratings were first turned into z-scores.',
}

/** Section 4 of the datasheet, which is filled in once for each criterion. */
export function criterionSection(criterion: RatedCriterion, results: CriterionReport, report: ScaleResults): Section {
  const { study } = report.about
  const { size, values, shownAs, task, form, scoring } = instrumentOf(criterion)
  const none = 'There was none.'
  const definition = study?.setup?.guidelines
    ? 'Quote it from the guidelines at the end of this sheet, or say that there was none.'
    : 'Quote it, or say that there was none.'
  return {
    title: `4. Criterion: ${criterion.label}`,
    entries: [
      ...classes(criterion),
      entry('4.2.1', 'Is an answer a matter of opinion, or of fact?', 'Of opinion.', 'Confirm this.'),
      entry(
        '4.2.2',
        'Does an answer judge one output, or compare several?',
        criterion.kind === 'comparison' ? 'It compares several (relative).' : 'It judges one (absolute).',
      ),
      entry('4.2.3', 'Is the text itself judged, or its effect on some task?', study && 'The text itself (intrinsic).'),
      entry('4.3.1.1', 'Under which name did raters meet the criterion?', study && `“${criterion.label}”.`),
      entry('4.3.1.2', 'Which standard name matches it?', [], 'Look it up in a taxonomy of criteria, such as QCET.'),
      entry('4.3.2', 'How was it defined for raters?', [], definition),
      entry('4.3.3', 'How large was the scale?', size ?? none),
      entry('4.3.4', 'Which values did the scale have?', values ?? none),
      entry('4.3.5', 'How was the scale shown?', shownAs ? study && shownAs : none),
      entry('4.3.6', 'If there was no scale, what did raters do?', task ?? 'There was a scale.'),
      entry(
        '4.3.7',
        'What were raters asked, word for word?',
        [criterion.question && `“${criterion.question}”`, conditionNote(results, report.allCriteria)],
        !criterion.question && 'Quote the question.',
      ),
      entry('4.3.8', 'What kind of response is this?', form),
      entry('4.3.9', 'How did answers become the reported scores?', [
        scoring,
        isScale(results) && normalizing[report.options.normalize],
        ...savingMethods({ ...report, rounds: undefined }).filter(() => results.kind !== 'text'),
      ]),
      entry('4.3.10', 'How were effects sized and tested?', [
        testsOf(results),
        ...(study?.rounds?.criterion === criterion.name
          ? savingMethods({ ...report, notices: [], assistance: undefined })
          : []),
      ]),
      ...agreementEntries(results, report),
    ],
  }
}
