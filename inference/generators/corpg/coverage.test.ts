import { expect, it } from 'vitest'
import { coverageOf, describeCoverage } from './coverage'

const [ferry, mayor, train] = ['The ferry stayed in the harbour.', 'The mayor promised a boat.', 'Many took the train.']

it.each([
  [[ferry, mayor, train], [train, 'The ferry remained in harbour.', mayor], undefined],
  [[ferry, mayor, train], [ferry, train, ferry], 'Sentence 2 seems lost. Sentence 1 seems repeated.'],
  [[ferry, mayor, train], [mayor, 'Bananas grow quickly.'], 'Sentences 1, 3 seem lost.'],
  [[ferry, mayor, ferry], [ferry, ferry, mayor], undefined],
  [[ferry, '* * *', mayor], [mayor, '* * *', ferry], undefined],
])('judges %j written as %j', (source, output, note) => {
  expect(describeCoverage(coverageOf(source, output))).toBe(note)
})
