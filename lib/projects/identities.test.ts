import { expect, test } from 'vitest'
import { unnamer } from './identities'

const unname = unnamer({
  R1: 'Maria López',
  R2: 'Maria An',
  R3: '5f3a9c01',
  R4: 'Rater 4',
  R5: 'jo.smith@example.org',
  R6: '2',
  R7: '王伟',
  R8: 'a+b (1)',
  R9: '',
})

test.each([
  ['MARIA LÓPEZ rushed, and López’s checks failed', 'R1 rushed, and R1’s checks failed'],
  ['Maria gave An an answer', '[name] gave R2 an answer'],
  ['Same person as 5F3A9C01.', 'Same person as R3.'],
  ['Rater 4 is a rater who failed 2 of 4 checks', 'R4 is a rater who failed 2 of 4 checks'],
  ['jo.smith@example.org, or Smith, is no blacksmith, for example', 'R5, or R5, is no blacksmith, for example'],
  ['王伟太快了', 'R7太快了'],
  ['a+b (1) left', 'R8 left'],
])('“%s” is passed on as “%s”', (text, expected) => expect(unname(text)).toBe(expected))

test('ratings that came with pseudonyms keep their reasons, however often they are read', () => {
  expect(unnamer({ R01: 'R02', R02: 'R03' })('Like R02')).toBe('Like R02')
})
