import { expect, test } from 'vitest'
import { returnAddress } from './return-address'

const here = 'https://panel.example'

test.each(['/projects/1?view=texts&rater=R%201', `${here}/projects/1?view=texts&rater=R%201`])('follows %s', (asked) =>
  expect(returnAddress(asked, here)).toBe('/projects/1?view=texts&rater=R%201'),
)

test.each([
  'https://elsewhere.example/a',
  '//elsewhere.example',
  '/\\elsewhere.example',
  '/\t/elsewhere.example',
  '/.//elsewhere.example',
  `${here}//elsewhere.example`,
  `${here}.elsewhere.example/a`,
  `${here}@elsewhere.example/a`,
  `blob:${here}/a`,
  'javascript:alert(1)',
  'https://',
  undefined,
  [['/a', '/b']],
])('goes home in place of %j', (asked) => expect(returnAddress(asked, here)).toBe('/'))
