import { z } from 'zod'
import { endpointNames } from '@/inference/chat/endpoints'
import { generators } from '@/inference/generators/list'
import { metrics } from '@/inference/metrics/list'
import { type MetricInfo, metricInfo } from '../corpora/dataset-metrics'

export type OptionsSchema = z.core.JSONSchema.JSONSchema

export interface GeneratorInfo {
  name: string
  label: string
  description: string
  needs: 'nothing' | 'model' | 'service'
  options: OptionsSchema
}

export interface Methods {
  generators: GeneratorInfo[]
  metrics: (MetricInfo & { options: OptionsSchema })[]
  /** The names of the chat endpoints that an administrator has set. */
  endpoints: string[]
}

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
    metrics: metrics.map((metric) => ({ ...metricInfo(metric), options: optionsSchema(metric.options) })),
    endpoints: endpointNames(),
  }
}
