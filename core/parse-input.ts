import type { z } from 'zod'
import { ParaPanelError } from './error'
import { atMostEntries, findOversized } from './find-oversized'

/** zod checks this many values in a few milliseconds, even if each is wrong. */
const FEW_VALUES = 500
const MOST_PROBLEMS = 100

/** Validates a user's input, and names the fields that are wrong. Call it before opening a transaction. */
export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const oversized = holdsMany(input) && findOversized(schema, input)
  if (oversized) throw refusal([oversized])
  const result = schema.safeParse(input, { error: whatIsWanted })
  if (result.success) return result.data
  throw refusal(result.error.issues)
}

function holdsMany(input: unknown): boolean {
  const values = [input]
  for (const value of values) {
    if (typeof value !== 'object' || value === null) continue
    const entries: unknown[] = Array.isArray(value) ? value : Object.values(value)
    if (values.length + entries.length > FEW_VALUES) return true
    values.push(...entries)
  }
  return false
}

function refusal(problems: { path: PropertyKey[]; message: string }[]): ParaPanelError {
  const fields = problems
    .slice(0, MOST_PROBLEMS)
    .map(({ path, message }) => ({ path: path.map(short).join('.'), message }))
  const summary = problems
    .slice(0, 3)
    .map(({ path, message }) => (path.length ? `${inWords(path)}: ${message}` : message))
  return new ParaPanelError('invalid', summary.join(' '), fields)
}

/** The keys of a record, and unknown ones, are the user's own and can have any length. */
const short = (key: PropertyKey) => String(key).replace(/^(.{100}).+/su, '$1…')

/** `design.criteria.0.showsSource` is "Design, criterion 1, shows source". */
function inWords(path: PropertyKey[]): string {
  const parts: string[] = []
  for (const key of path) {
    if (typeof key === 'number') {
      const entry = (parts.pop() ?? 'entry').replace(/^criteria$/, 'criterion').replace(/s$/, '')
      parts.push(`${entry} ${key + 1}`)
    } else {
      parts.push(
        short(key)
          .replace(/(?<=[a-z])[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)
          .replace('dataset', 'data set'),
      )
    }
  }
  return parts.join(', ').replace(/^./, (first) => first.toUpperCase())
}

const types: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  tuple: 'a list',
  object: 'an object with fields',
  record: 'an object with fields',
}

/** For the rules that have no message of their own. */
const whatIsWanted: z.core.$ZodErrorMap = (issue) => {
  switch (issue.code) {
    case 'invalid_type':
      return issue.input === undefined ? 'Fill this in.' : `Give ${types[issue.expected] ?? issue.expected}.`
    case 'too_big': {
      const most = issue.maximum.toLocaleString('en')
      if (issue.origin === 'array') return atMostEntries(issue.maximum)
      if (issue.origin === 'string') return `Use at most ${most} characters.`
      return issue.inclusive === false ? `Use less than ${most}.` : `Use ${most} or less.`
    }
    case 'too_small': {
      const least = issue.minimum.toLocaleString('en')
      if (issue.origin === 'array') return `Give at least ${least} ${least === '1' ? 'entry' : 'entries'}.`
      if (issue.origin === 'string') return least === '1' ? 'Fill this in.' : `Use at least ${least} characters.`
      return issue.inclusive === false ? `Use more than ${least}.` : `Use ${least} or more.`
    }
    case 'invalid_value':
      return `Use ${issue.values.length > 1 ? 'one of ' : ''}${issue.values.map((value) => JSON.stringify(value)).join(', ')}.`
    case 'unrecognized_keys': {
      const names = issue.keys.slice(0, 3).map((key) => JSON.stringify(short(key)))
      const others = issue.keys.length > 3 ? ` and ${(issue.keys.length - 3).toLocaleString('en')} more` : ''
      return `Leave out ${names.join(', ')}${others}, as there is no such field.`
    }
    case 'invalid_key':
      return 'This name is not allowed here.'
    case 'invalid_union':
      return Array.isArray(issue.options)
        ? `Use one of ${issue.options
            .filter(Boolean)
            .map((option) => JSON.stringify(option))
            .join(', ')}.`
        : 'This has none of the forms that are allowed here.'
  }
}
