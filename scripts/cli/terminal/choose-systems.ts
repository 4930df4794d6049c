import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { parseInput } from '@/core/parse-input'
import type { Generator } from '@/inference/generators/generator'
import { findGenerator } from '@/inference/generators/list'
import { typedOptions } from './typed-options'

export interface SystemFlags {
  generator: string[]
  model?: string
  option?: Record<string, string>
}

const optionNames = ({ options }: Generator) => Object.keys(z.toJSONSchema(options, { io: 'input' }).properties ?? {})

/** Each option goes to those of the generators that have it. */
export function chooseSystems({ generator: names, model, option }: SystemFlags) {
  const generators = names.map(findGenerator)
  const given = Object.entries({ ...option, ...(model !== undefined && { model }) })
  const known = new Set(generators.flatMap(optionNames))
  const [unknown] = given.find(([key]) => !known.has(key)) ?? []
  if (unknown !== undefined) {
    const advice = known.size > 0 ? ` Choose from: ${[...known].join(', ')}.` : ''
    throw new ParaPanelError('invalid', `There is no option "${unknown}" for ${names.join(', ')}.${advice}`)
  }
  return generators.map((generator) => {
    const own = Object.fromEntries(given.filter(([key]) => optionNames(generator).includes(key)))
    return { generator, options: parseInput(generator.options, typedOptions(generator.options, own)) }
  })
}
