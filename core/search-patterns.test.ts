import { expect, test } from 'vitest'
import { searchPatterns } from './search-patterns'

const text = 'Die Größe des\nHafens (5") zählt.'

test.each([
  ['hafens GRÖ', true],
  ['hafens boot', false],
  ['"größe des hafens" die', true],
  ['„Größe des“', true],
  ['"des größe"', false],
  ['(5")', true],
  ['h.fens', false],
  [' "  " ', true],
])('a search for %s gives %s', (search, found) => {
  expect(searchPatterns(search).every((pattern) => new RegExp(pattern).test(text))).toBe(found)
})
