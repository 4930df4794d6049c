import { expect, test, vi } from 'vitest'
import { z } from 'zod'
import type { ParaPanelError } from './error'
import { recordOf } from './fields'
import { parseInput } from './parse-input'

function refusalOf(schema: z.ZodType, input: unknown): ParaPanelError {
  try {
    parseInput(schema, input)
  } catch (error) {
    return error as ParaPanelError
  }
  throw new Error('It was accepted.')
}

test('names the field in words, and keeps its path for programs', () => {
  const schema = z.object({ design: z.object({ criteria: z.array(z.object({ showsSource: z.boolean() })) }) })
  expect(refusalOf(schema, { design: { criteria: [{ showsSource: 1 }] } })).toMatchObject({
    message: 'Design, criterion 1, shows source: Give true or false.',
    fields: [{ path: 'design.criteria.0.showsSource', message: 'Give true or false.' }],
  })
})

test.each([
  [z.string(), undefined, 'Fill this in.'],
  [z.string().max(2), 'abc', 'Use at most 2 characters.'],
  [z.string().max(2, 'Its own words.'), 'abc', 'Its own words.'],
  [z.int(), 1.5, 'Give a whole number.'],
  [z.number().positive(), 0, 'Use more than 0.'],
  [z.enum(['a', 'b']), 'c', 'Use one of "a", "b".'],
  [z.discriminatedUnion('kind', [z.object({ kind: z.literal('a') })]), { kind: 'b' }, 'Kind: Use one of "a".'],
  [z.array(z.int()).min(1), [], 'Give at least 1 entry.'],
  [recordOf(z.int(), 1), { a: 1, b: 2 }, 'Give at most 1 entry.'],
  [z.strictObject({}), { colour: 1 }, 'Leave out "colour", as there is no such field.'],
])('says what is wanted (%#)', (schema, input, message) => expect(refusalOf(schema, input).message).toBe(message))

test('refuses a long list or record without checking its entries', () => {
  const check = vi.fn(() => true)
  const answers = z.array(recordOf(z.int().refine(check), 10)).max(10)
  const schema = z.object({ answers: answers.nullable().meta({ id: 'Answers' }) })
  const wide = Object.fromEntries(Array.from({ length: 1000 }, (_, at) => [`k${at}`, 1]))
  const message = 'Give at most 10 entries.'
  expect(refusalOf(schema, { answers: Array(2e6).fill({ a: 1 }) }).fields).toEqual([{ path: 'answers', message }])
  expect(refusalOf(schema, { answers: [{}, wide] }).fields).toEqual([{ path: 'answers.1', message }])
  expect(check).not.toHaveBeenCalled()
  expect(parseInput(z.array(z.int()).max(1000), Array(1000).fill(1))).toHaveLength(1000)
})

test('stays short, however many and long the keys are', () => {
  const input = Object.fromEntries(Array.from({ length: 300 }, (_, at) => [at + 'k'.repeat(5000), 'text']))
  for (const schema of [z.strictObject({}), z.record(z.string(), z.int())]) {
    const { message, fields } = refusalOf(schema, input)
    expect(message.length).toBeLessThan(500)
    expect(JSON.stringify(fields).length).toBeLessThan(20_000)
  }
})
