import { existsSync, readFileSync } from 'node:fs'
import path from 'node:path'
import type { z } from 'zod'
import { ParaPanelError } from '@/core/error'

export interface ModelFolder {
  id: string
  folder: string
}

export const hasFile = ({ folder }: ModelFolder, name: string): boolean => existsSync(path.join(folder, name))

/** Checks a model's settings, and names the file and the field that is wrong. */
export function checkJson<Schema extends z.ZodType>(id: string, name: string, schema: Schema, json: unknown) {
  const result = schema.safeParse(json)
  if (result.success) return result.data as z.output<Schema>
  const [{ path: field, message }] = result.error.issues
  const where = field.length > 0 ? ` at ${field.join('.')}` : ''
  throw new ParaPanelError('invalid', `${name} of the model ${id} is not usable${where}: ${message}.`)
}

/** One of a model's JSON files, or undefined if it has none of that name. */
export function readJson<Schema extends z.ZodType>(model: ModelFolder, name: string, schema: Schema) {
  if (!hasFile(model, name)) return undefined
  let json: unknown
  try {
    json = JSON.parse(readFileSync(path.join(model.folder, name), 'utf8').replace(/^\uFEFF/, ''))
  } catch (error) {
    throw new ParaPanelError('invalid', `${name} of the model ${model.id} cannot be read: ${(error as Error).message}`)
  }
  return checkJson(model.id, name, schema, json)
}
