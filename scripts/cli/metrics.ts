import { Command } from 'commander'
import { z } from 'zod'
import { metrics } from '@/inference/metrics/list'
import { jsonOption } from './terminal/options'
import { print, printJson } from './terminal/output'
import { formatTable } from './terminal/table'

export const command = new Command('metrics').addOption(jsonOption()).action(async ({ json }: { json?: boolean }) => {
  const rows = metrics.map(({ name, description, measures, more, range, needs, usesReferences = false, options }) => {
    return {
      name,
      description,
      measures,
      more,
      range,
      needs,
      usesReferences,
      options: z.toJSONSchema(options, { io: 'input' }),
    }
  })
  if (json) return printJson({ metrics: rows })
  await print(
    formatTable(rows, [
      { header: 'name', value: ({ name }) => name },
      { header: 'measures', value: ({ measures }) => measures },
      { header: 'more is', value: ({ more }) => more },
      { header: 'range', value: ({ range }) => range.map((end) => end ?? '').join('..') },
      {
        header: 'needs',
        value: ({ needs, usesReferences }) =>
          !usesReferences ? needs : needs === 'nothing' ? 'references' : `references, ${needs}`,
      },
      { header: 'options', value: ({ options }) => Object.keys(options.properties ?? {}).join(', ') },
    ]),
  )
})
