import { expect, it } from 'vitest'
import { alignSentences } from './align-sentences'

const source = 'The harbour closed on Monday. Fishermen blamed the new levy. The council promised a review in spring.'

it.each([
  ['reordered', 'A spring review was promised. The harbour shut on Monday. Fishermen blame the levy.', [[2], [0], [1]]],
  ['merged', 'The harbour closed on Monday, and fishermen blamed the levy. A review was promised.', [[0, 1], [2]]],
  ['split', 'The council promised something. A review comes in spring.', [[2], [2]]],
  ['invented', 'Penguins waddle across the glacier.', [[]]],
])('traces %s sentences', (_, output, origins) => expect(alignSentences(source, output, 'en').origins).toEqual(origins))
