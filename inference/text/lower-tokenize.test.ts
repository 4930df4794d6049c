import { expect, it } from 'vitest'
import { lowerTokenize } from './lower-tokenize'

it.each([
  ['She didn’t pay $3.50, did she?', "she did n't pay $ 3.50 , did she ?"],
  ["The U.S. team's well-known “plan”...", `the u.s. team 's well-known " plan " ...`],
  ['Gru\u0308ße!', 'grüße !'],
])('%s', (text, expected) => expect(lowerTokenize(text)).toBe(expected))
