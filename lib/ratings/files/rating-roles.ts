import { pairRoles } from '../../formats/read-pairs'
import type { Roles } from '../../formats/roles'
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
  source: { holds: 'text', names: pairRoles.source.names },
  output: { holds: 'text', names: pairRoles.output.names },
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
