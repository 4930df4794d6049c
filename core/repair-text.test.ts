import { expect, it } from 'vitest'
import { repairedJson, repairText } from './repair-text'

it('drops NUL and replaces half a surrogate pair, but keeps whole ones', () => {
  expect(repairText('a\0b \ud83d 😀 \ude00')).toBe('ab \ufffd 😀 \ufffd')
  expect(repairedJson([{ note: 'a\0', value: 1 }])).toBe('[{"note":"a","value":1}]')
})
