import { z } from 'zod'
import { endpointNames } from '@/inference/chat/endpoints'
import { generators } from '@/inference/generators/list'
import { metrics } from '@/inference/metrics/list'
import { metricInfo, metricInfoSchema } from '../corpora/dataset-metrics'

export type OptionsSchema = z.core.JSONSchema.JSONSchema

const generatorInfoSchema = z
  .object({
    name: z.string(),
    label: z.string(),
    description: z.string(),
    needs: z.enum(['nothing', 'model', 'service']),
    options: z
      .custom<OptionsSchema>()
      .meta({ type: 'object', description: 'The options that it takes, as a JSON Schema.' }),
  })
  .meta({ id: 'GeneratorInfo' })
export type GeneratorInfo = z.output<typeof generatorInfoSchema>

export const methodsSchema = z.object({
  generators: z.array(generatorInfoSchema),
  metrics: z.array(
    metricInfoSchema.extend({
      usesReferences: z.boolean(),
      options: z
        .custom<OptionsSchema>()
        .meta({ type: 'object', description: 'The options that it takes, as a JSON Schema.' }),
    }),
  ),
  endpoints: z.array(z.string()).describe('The names of the chat endpoints that an administrator has set.'),
})
export type Methods = z.output<typeof methodsSchema>

export const listMethodsInput = z.object({})

/** Copied, since zod's result carries hidden properties that cannot be sent to a browser. */
export const optionsSchema = (options: z.ZodType): OptionsSchema =>
  JSON.parse(JSON.stringify(z.toJSONSchema(options, { io: 'input', unrepresentable: 'any' })))

/** The generators and metrics that a batch can use, with their options as JSON Schema. */
export async function listMethods(): Promise<Methods> {
  return {
    generators: generators.map(({ name, label, description, needs, options }) => ({
      name,
      label,
      description,
      needs,
      options: optionsSchema(options),
    })),
    metrics: metrics.map((metric) => ({
      ...metricInfo(metric),
      usesReferences: Boolean(metric.usesReferences),
      options: optionsSchema(metric.options),
    })),
    endpoints: endpointNames(),
  }
}
