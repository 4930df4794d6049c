import { errorIn, quoted } from '../../formats/place'
import { pairRoles } from '../../formats/read-pairs'
import { findColumns, type Mapping, type Roles } from '../../formats/roles'
import { kindRoles } from './kinds/answer-reader'

export const ratingRoles = {
  item: { required: true, names: pairRoles.item.names },
  rater: {
    names: [
      ['rater id', 'annotator', 'annotator id', 'worker id', 'worker', 'judge', 'reviewer', 'coder'],
      ['participant', 'participant id', 'prolific pid'],
      ['user', 'user id'],
    ],
  },
  score: { names: ['rating', ['value', 'answer', 'judgement', 'judgment', 'response', 'label']] },
  criterion: { names: [['aspect', 'dimension', 'criteria'], 'question'] },
  system: pairRoles.system,
  source: { names: pairRoles.source.names },
  output: { names: pairRoles.output.names },
  pair: {},
  simulated: {},
  rater_is_member: {},
  rater_excluded: {},
  criterion_kind: {},
  sampling_chance: {},
  sampling_round: {},
  ...kindRoles,
} satisfies Roles

export type RatingRole = keyof typeof ratingRoles

/** A column that holds scores. Its header names the criterion or the rater, unless the row does. */
export interface ScoreColumn {
  at: number
  criterion?: string
  rater?: string
}

export interface WideOptions {
  /** One column per criterion. */
  criteria?: string[]
  /** One column per rater. */
  raters?: string[]
}

/** The user's choice of columns. In a wide file, a column called "score" or "question" is not that of a long one. */
export function layoutColumns({ criteria, raters, columns }: WideOptions & { columns?: Mapping }): Mapping {
  if (criteria?.length) return { score: '', criterion: '', ...columns }
  return raters?.length ? { score: '', rater: '', ...columns } : { ...columns }
}

const withoutPrefix = (header: string) => header.replace(/^Answer\./i, '')

/** Where the scores are: in the columns asked for, in the `score` column, or else in MTurk's `Answer.` columns. */
export function scoreColumns(
  file: string,
  headers: string[],
  mapping: Partial<Record<RatingRole, string>>,
  { criteria, raters }: WideOptions,
): ScoreColumn[] {
  const list = `The columns are ${headers.slice(0, 20).map(quoted).join(', ')}${headers.length > 20 ? ', …' : ''}.`
  const find = (name: string) => {
    const found = findColumns(headers, name)
    if (found.length === 1) return found[0]
    throw errorIn(file, `there is ${found.length ? 'more than one' : 'no'} column ${quoted(name)}. ${list}`)
  }
  if (criteria?.length && raters?.length)
    throw errorIn(file, 'columns can stand for criteria or for raters, but not both.')
  if (raters?.length) return raters.map((rater) => ({ at: find(rater), rater }))
  if (!mapping.rater) {
    throw errorIn(file, `no column is recognised as the rater. ${list}`, 'invalid', {
      form: 'Choose it in the upload form, or choose one column per rater there.',
      command: 'Choose it with --column rater=HEADER, or name one column per rater with --raters a,b.',
    })
  }
  if (criteria?.length) return criteria.map((name) => ({ at: find(name), criterion: withoutPrefix(name) }))
  if (mapping.score) return [{ at: find(mapping.score) }]

  const answers = headers.filter((header) => /^Answer\.[^.]+$/.test(header) && !/comment|feedback/i.test(header))
  if (answers.length > 0) return answers.map((header) => ({ at: find(header), criterion: withoutPrefix(header) }))
  throw errorIn(file, `no column is recognised as the score. ${list}`, 'invalid', {
    form: 'Choose it in the upload form, or choose one column per criterion there.',
    command: 'Choose it with --column score=HEADER, or name one column per criterion with --criteria a,b.',
  })
}
