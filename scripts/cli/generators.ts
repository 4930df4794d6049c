import { Command } from 'commander'
import { z } from 'zod'
import { findGenerator, generators } from '@/inference/generators/list'
import { jsonOption } from './terminal/options'
import { print, printJson } from './terminal/output'
import { formatTable } from './terminal/table'

export const command = new Command('generators')
  .argument('[name]', 'a generator')
  .addOption(jsonOption())
  .action(describeGenerators)

function describeGenerators(wanted: string | undefined, { json }: { json?: boolean }): Promise<void> {
  const described = (wanted ? [findGenerator(wanted)] : generators).map(({ name, description, needs, options }) => ({
    name,
    description,
    needs,
    options: z.toJSONSchema(options, { io: 'input' }).properties ?? {},
  }))
  if (json) return printJson({ generators: described })
  if (!wanted) {
    return print(
      formatTable(described, [
        { header: 'generator', value: ({ name }) => name },
        { header: 'needs', value: ({ needs }) => needs },
        { header: 'what it does', value: ({ description }) => description },
      ]),
    )
  }
  const [{ description, options }] = described
  const lines = Object.entries(options).map(([key, field]) => {
    if (typeof field === 'boolean') return key
    const choices = field.enum ? ` (${field.enum.join(', ')})` : ''
    return `${key}=${JSON.stringify(field.default)}${choices}\n    ${field.description}`
  })
  return print([description, '', ...(lines.length > 0 ? lines : ['It has no options.'])].join('\n'))
}
