import fs from 'node:fs'
import path from 'node:path'

/** What one flag, argument, parameter or field accepts. */
interface Input {
  /** Types, such as `string`, and single values, as JSON. */
  takes: string[]
  required?: true
  default?: unknown
}

type Inputs = Record<string, Input>

/** What programs can call: each route, command and method with its inputs, and the settings. */
export type Interface = Record<string, Inputs>

export interface Schema {
  $ref?: string
  type?: string | string[]
  enum?: unknown[]
  const?: unknown
  default?: unknown
  properties?: Record<string, Schema>
  required?: string[]
  additionalProperties?: Schema | boolean
  items?: Schema
  anyOf?: Schema[]
  oneOf?: Schema[]
}

interface Parameter {
  name: string
  in: string
  required?: boolean
  schema?: Schema
  content?: Record<string, { schema: Schema }>
}

export interface OpenApi {
  paths: Record<string, Record<string, { parameters?: Parameter[]; requestBody?: Pick<Parameter, 'content'> }>>
  components?: { schemas?: Record<string, Schema> }
}

/** A union takes what any branch takes, and requires only what all branches that reach so deep require. */
function unite(branches: Inputs[]): Inputs {
  const united: Inputs = {}
  for (const [name, input] of branches.flatMap(Object.entries<Input>)) {
    const takes = [...new Set([...(united[name]?.takes ?? []), ...input.takes])]
    const rivals = branches.filter((branch) => branch[parentOf(name)]?.takes.includes('object'))
    const required = input.required && rivals.every((branch) => branch[name]?.required)
    united[name] = { takes, required: required || undefined, default: united[name]?.default ?? input.default }
  }
  return united
}

const parentOf = (name: string) => name.slice(0, Math.max(0, name.lastIndexOf('.')))

/** A JSON schema as a flat list, with names such as `body.criteria[].min`. */
export function inputsOf(name: string, schema: Schema, required = false, named: Record<string, Schema> = {}): Inputs {
  const { $ref, ...beside } = schema
  if ($ref) return inputsOf(name, { ...named[$ref.split('/').at(-1) ?? ''], ...beside }, required, named)
  const below = (suffix: string, part: Schema, must = false) => inputsOf(name + suffix, part, must, named)
  const branches = schema.anyOf ?? schema.oneOf
  const values = 'const' in schema ? [schema.const] : schema.enum
  const inputs: Inputs = branches
    ? unite(branches.map((branch) => below('', branch)))
    : { [name]: { takes: values?.map((value) => JSON.stringify(value)) ?? [schema.type ?? 'anything'].flat() } }
  if (required) inputs[name].required = true
  if (typeof schema.default !== 'object') inputs[name].default ??= schema.default
  for (const [key, part] of Object.entries(schema.properties ?? {}))
    Object.assign(inputs, below(`.${key}`, part, schema.required?.includes(key)))
  if (typeof schema.additionalProperties === 'object') Object.assign(inputs, below('.*', schema.additionalProperties))
  return Object.assign(inputs, schema.items && below('[]', schema.items))
}

export function routesOf({ paths, components }: OpenApi): Interface {
  const routes: Interface = {}
  for (const [route, operations] of Object.entries(paths)) {
    for (const [method, { parameters = [], requestBody }] of Object.entries(operations)) {
      const query = parameters
        .filter((parameter) => parameter.in !== 'path')
        .map(({ name, schema, content, required }) =>
          inputsOf(`?${name}`, schema ?? content?.['application/json'].schema ?? {}, required, components?.schemas),
        )
      const bodies = Object.entries(requestBody?.content ?? {}).map(([type, { schema }]) =>
        type === 'application/json' ? inputsOf('body', schema, false, components?.schemas) : { upload: { takes: [] } },
      )
      routes[`${method.toUpperCase()} ${route}`] = Object.assign({}, ...query, ...bodies)
    }
  }
  return routes
}

/** Reads commands from their `--help`, which is the same to ask of any release. */
export async function commandsOf(help: (words: string[]) => Promise<string>, words: string[] = []): Promise<Interface> {
  const text = (await help(words)).replace(/\n {3,}/g, '  ')
  const entries = (heading: string) => text.split(`\n${heading}:\n`)[1]?.split('\n\n')[0].trim().split(/\n +/) ?? []
  const inputs: Inputs = {}
  const positions = /^Usage: .*/.exec(text)?.[0].match(/<\S+>|\[(?!options)\S+\]/g) ?? []
  positions.forEach((usage, at) => {
    const takes = usage.includes('...') ? ['string', 'array'] : ['string']
    inputs[`argument ${at + 1}`] = { takes, required: usage.startsWith('<') || undefined }
  })
  for (const [, flags, value, rest] of text.matchAll(/^ {2}(-[\w-]+(?:, -[\w-]+)?)( [<[]\S+)?(.*)/gm)) {
    const about = rest.replace(/ +/g, ' ')
    const choices = /choices: ("[^"]*"(?:, "[^"]*")*)/.exec(about)?.[1].split(', ')
    const preset = /default: ("[^"]*"|[\d.]+)[,)]/.exec(about)?.[1]
    for (const flag of flags.split(', '))
      inputs[flag] = { takes: choices ?? [value ? 'string' : 'no value'], default: preset && JSON.parse(preset) }
  }
  const commands = { [['parapanel', ...words].join(' ')]: inputs }
  for (const name of entries('Commands').map((entry) => entry.split(' ')[0])) {
    if (name !== 'help') Object.assign(commands, await commandsOf(help, [...words, name]))
  }
  return commands
}

export type Methods = Record<'metrics' | 'generators', { name: string; options: Schema }[]>

export const methodsOf = ({ metrics, generators }: Methods): Interface =>
  Object.fromEntries([
    ...metrics.map(({ name, options }) => [`metric ${name}`, inputsOf('options', options)]),
    ...generators.map(({ name, options }) => [`generator ${name}`, inputsOf('options', options)]),
  ])

/** The environment variables that a checkout's manual offers to users. */
export function settingsOf(checkout: string): Interface {
  const docs = path.join(checkout, 'docs')
  const pages = fs.readdirSync(docs).filter((name) => /(?<!development|benchmarks|architecture)\.md$/.test(name))
  const manual = pages.map((name) => fs.readFileSync(path.join(docs, name), 'utf8')).join('\n')
  const names = manual.match(
    /\b(?:(?:PARAPANEL|DATABASE|OIDC|NEXTAUTH|HF|LANGUAGETOOL|PUBLIC|TRUST|LOG)_[A-Z_]*[A-Z]|PORT)\b/g,
  )
  // These are of tests and examples.
  const settings = names?.filter((name) => !/^PARAPANEL_(TEST_|BENCH_|LLM_LOCAL_|URL|TOKEN)/.test(name)).sort() ?? []
  return { settings: Object.fromEntries(settings.map((name) => [name, { takes: ['string'] }])) }
}

function takesAlso(takes: string[], old: string): boolean {
  const wider = old.startsWith('"') ? ['string'] : /^(integer|-?\d+)$/.test(old) ? ['integer', 'number'] : []
  return [old, 'anything', ...wider].some((kind) => takes.includes(kind))
}

/** Each way in which a program written against `before` could fail on `now`. Additions are none. */
export function breaks(before: Interface, now: Interface): string[] {
  return Object.entries(before).flatMap(([call, old]) => {
    const inputs = now[call]
    if (!inputs) return [`${call} is gone`]
    const lost = Object.entries(old).flatMap(([name, { takes, default: preset }]) => {
      if (!inputs[name]) return [`${name} is gone`]
      const refused = takes.filter((kind) => !takesAlso(inputs[name].takes, kind))
      const moved = preset !== undefined && preset !== inputs[name].default
      return [...refused.map((kind) => `${name} refuses ${kind}`), ...(moved ? [`${name} has another default`] : [])]
    })
    // What a new, optional object requires is no burden on old callers.
    const demanded = Object.keys(inputs).filter(
      (name) =>
        inputs[name].required && !old[name]?.required && ['', 'body', ...Object.keys(old)].includes(parentOf(name)),
    )
    return [...lost, ...demanded.map((name) => `${name} is now required`)].map((problem) => `${call}: ${problem}`)
  })
}
