import { describe, expect, it } from 'vitest'
import { z } from 'zod'
import { breaks, commandsOf, inputsOf, type Schema } from './interface'

describe('a change to a body', () => {
  const route = (schema: z.ZodType) => ({ route: inputsOf('body', z.toJSONSchema(schema, { io: 'input' }) as Schema) })
  const scale = z.object({ min: z.int() })
  const before = z.object({ size: z.int().default(3), layout: z.enum(['a', 'b']), criteria: z.array(scale) })

  it.each([
    [{ layout: z.enum(['a']) }, 'body.layout refuses "b"'],
    [{ size: z.int().default(4) }, 'body.size has another default'],
    [{ name: z.string() }, 'body.name is now required'],
    [{ criteria: z.array(z.object({ least: z.int().optional() })) }, 'body.criteria[].min is gone'],
    [{ criteria: z.array(scale.extend({ kind: z.literal('scale') })) }, 'body.criteria[].kind is now required'],
  ])('is a break: %#', (change, problem) => {
    expect(breaks(route(before), route(before.extend(change)))).toEqual([`route: ${problem}`])
  })

  it('is none if it only allows more', () => {
    const wider = before.extend({
      size: z.number().default(3),
      layout: z.string(),
      criteria: z.array(z.union([scale, z.object({ kind: z.literal('choice') })])),
      pay: z.object({ amount: z.number() }).optional(),
    })
    expect(breaks(route(before), route(wider))).toEqual([])
  })
})

it('finds what a subcommand has lost', async () => {
  const tool = (usage: string, options: string) =>
    commandsOf(async ([word]) =>
      word
        ? `Usage: parapanel run [options] ${usage}\n\nOptions:\n${options}`
        : 'Usage: parapanel [command]\n\nCommands:\n  run   runs\n  help  helps\n',
    )
  const before = await tool('[file]', '  --how <way>  how (choices: "a",\n               "b")\n  -a, --all    all\n')
  expect(breaks(before, await tool('<file>', '  --how <way>  how (choices: "a")\n  --all        all\n'))).toEqual([
    'parapanel run: --how refuses "b"',
    'parapanel run: -a is gone',
    'parapanel run: argument 1 is now required',
  ])
  expect(breaks(before, {})).toContain('parapanel run is gone')
})
