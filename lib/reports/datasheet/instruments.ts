import { isSlider, wordedPoints } from '@/core/questions/scale'
import type { RatedCriterion } from '../../ratings/criterion'
import { count, listOf } from '../../stats/format'

/** How one question took its answers, in the terms that a datasheet asks for. */
export interface Instrument {
  /** How many answers were possible, and which. Absent where the answer is no choice among values. */
  size?: string
  values?: string
  /** What it looked like on ParaPanel's pages. */
  shownAs?: string
  /** What raters did, where there were no values to choose from. */
  task?: string
  form: string
  scoring: string
}

type Describers = { [Kind in RatedCriterion['kind']]: (criterion: RatedCriterion<Kind>) => Instrument }

const quoted = (words: string[]): string =>
  listOf(
    words.map((word) => `“${word}”`),
    Infinity,
  )

const MEAN = 'A system’s score is the mean over its texts of each text’s mean rating'

const describers: Describers = {
  scale(scale) {
    const { min, max, decimals = 0, labels, lowerIsBetter, scaleInferred } = scale
    const words = wordedPoints(scale).map((point) => `${point} = “${labels[point]}”`)
    return {
      size: `${count(Math.round((max - min) * 10 ** decimals) + 1)} values.`,
      values: [
        `From ${min} to ${max}${decimals ? `, in steps of ${(10 ** -decimals).toFixed(decimals)}` : ''}${words.length > 0 ? `: ${words.join(', ')}` : ''}.`,
        lowerIsBetter && 'Lower is better.',
        scaleInferred && 'These ends are the lowest and the highest rating, as no scale was stated.',
      ]
        .filter(Boolean)
        .join(' '),
      shownAs: isSlider(scale)
        ? 'A slider, with no value preselected.'
        : 'A button for each point, with none preselected.',
      form: 'A direct rating of each output.',
      scoring: `${MEAN}.`,
    }
  },
  category: ({ choices, several }) => ({
    size: `${count(choices.length)} labels, of which raters chose ${several ? 'one or more' : 'one'}.`,
    values: `${choices.map(({ label, hint }) => `“${label}”${hint ? ` (${hint})` : ''}`).join(', ')}.`,
    shownAs: several ? 'Labels to tick.' : 'A button for each label, with none preselected.',
    form: 'A classification of each output.',
    scoring: 'A label’s share is the mean, over a system’s texts, of the share of raters who chose it.',
  }),
  comparison: ({ form, ties }) => ({
    ...{
      pair: {
        size: `${ties ? 3 : 2} values.`,
        values: `The first output is better, or the second${ties ? ', or they are equally good' : ''}.`,
        shownAs: 'A button for each answer, with none preselected.',
      },
      'best-worst': {
        size: 'One best and one worst among the outputs of a screen.',
        values: `Best, worst or neither, for each output.${ties ? ' Raters could also call all outputs equally good.' : ''}`,
        shownAs: 'A row of buttons for the best output, and one for the worst.',
      },
      ranking: {
        size: 'As many ranks as a screen had outputs.',
        values: `Ranks from 1, the best, ${ties ? 'with' : 'without'} ties.`,
        shownAs: 'A button for each output, which raters pressed from the best down.',
      },
    }[form],
    form: 'A judgement of outputs relative to each other.',
    scoring:
      'Each answer counts as the pairs of outputs that it orders or ties. A system’s scores are its win rate, its best-worst score and its Bradley-Terry strength, a tie counting as half a win.',
  }),
  spans: ({ severities, categories, omissions }) => ({
    task: [
      `Raters marked each error in the output${omissions ? ', and what was missing in the source' : ''}.`,
      severities.length > 0 &&
        `The severities were ${listOf(
          severities.map(({ label, weight }) => `“${label}” (weight ${weight})`),
          Infinity,
        )}.`,
      categories.length > 0 && `The kinds of error were ${quoted(categories)}.`,
    ]
      .filter(Boolean)
      .join(' '),
    form: 'The annotation of errors in each output.',
    scoring: `A rating is the sum of the weights of a rater’s marks in a text, so lower is better. ${MEAN}.`,
  }),
  text: ({ correction, required }) =>
    correction
      ? {
          task: 'Raters edited the output.',
          form: 'Post-editing of each output.',
          scoring: `A rating is the TER between the output and its correction, so lower is better. ${MEAN}.`,
        }
      : {
          task: `Raters ${required ? 'wrote' : 'could write'} an answer in their own words.`,
          form: 'Written feedback on each output.',
          scoring: 'The answers were counted, and not turned into scores.',
        },
}

export const instrumentOf = (criterion: RatedCriterion): Instrument =>
  (describers[criterion.kind] as (criterion: RatedCriterion) => Instrument)(criterion)
