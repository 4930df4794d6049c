import { expect, it } from 'vitest'
import { findFault } from './find-fault'

const source = 'The council in Leeds did not approve the plan for 4,000 homes worth three million.'

it.each([
  ['The Leeds council didn’t accept the plan for 4000 houses worth three million.', undefined],
  ['the council in Leeds did not approve the plan, for 4,000 homes worth three million', 'unchanged'],
  ['Leeds did not approve 4,000 homes.', 'length'],
  ['The council in Leeds did not accept the plan for 400 homes worth three million.', 'numbers'],
  ['The council in Leeds did not accept the plan for 4,000 homes worth three billion.', 'numbers'],
  ['The council in town did not accept the plan for 4,000 homes worth three million.', 'names'],
  ['The council in Leeds did not accept the Tory plan for 4,000 homes worth three million.', 'names'],
  ['The council in Leeds did not accept the plan for 4,000 Leeds homes worth three million.', 'names'],
  ['The council in Leeds did approve the plan for 4,000 homes worth three million.', 'negation'],
  ['Did the council in Leeds not approve the plan for 4,000 homes worth three million?', 'question'],
  ['The council in Leeds did not approve "the scheme for 4,000 homes worth three million.', 'quotation'],
  ['The council in Leeds did not approve the the plan for 4,000 homes worth three million.', 'repetition'],
  ['The council in Leeds did not approve the 4,000 homes worth three million.', 'omission'],
])('judges %j', (candidate, fault) => expect(findFault(source, candidate, 'en')).toBe(fault))

it('knows a name that holds a digit', () =>
  expect(findFault('Talks at the G7 went badly.', 'The talks at the G7 went poorly.', 'en')).toBeUndefined())

it('lets German nouns change, but not an acronym or a negation', () => {
  const german = 'Die Firma hat der EU keinen Bericht geschickt.'
  expect(findFault(german, 'Das Unternehmen hat der EU keinen Bericht gesandt.', 'de')).toBeUndefined()
  expect(findFault(german, 'Die Firma hat der UNO keinen Bericht geschickt.', 'de')).toBe('names')
  expect(findFault(german, 'Die Firma hat der EU einen Bericht geschickt.', 'de')).toBe('negation')
})
