import { expect, it } from 'vitest'
import { repetitionPenalty, sourceNgramPenalty } from './penalties'

it('lowers the words that continue the source, but no name, number, word ending or quotation', () => {
  const pieces = [' We', ' met', ' Ada', ' in', ' 1843', ' and', ' walk', 'ed', ' "', ' far', ' out', '"', ' again']
  const source = [...pieces.keys()]
  const penalty = sourceNgramPenalty(source, (token) => pieces[token], 2, 3)
  const lowered = source.flatMap((token) => [...penalty(source.slice(0, token)).keys()])
  expect(lowered.map((token) => pieces[token])).toEqual([' met', ' in', ' and', ' walk', ' again'])
  const inQuotes = sourceNgramPenalty(source, (token) => pieces[token], 2, 3, { quotes: true })
  expect([penalty([9]).size, inQuotes([9]).size]).toEqual([0, 1])
  expect(penalty([9, 0])).toEqual(new Map([[1, 3]]))
})

it('forbids a repeat unless the source has it too', () => {
  expect(repetitionPenalty([1, 2, 3], 3)([1, 2, 3, 1, 2])).toEqual(new Map([[3, Infinity]]))
  expect(repetitionPenalty([1, 2, 3, 1, 2, 3], 3)([1, 2, 3, 1, 2]).size).toBe(0)
})
