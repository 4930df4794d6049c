import { ParaPanelError } from '@/core/error'

/** An OpenAI-compatible server. Only the environment defines one, so no user chooses an address or sees a key. */
export interface Endpoint {
  name: string
  url: URL
  key?: string
  /** The models that may be asked for, the default first. Empty allows any. */
  models: string[]
  concurrency: number
  timeoutMs: number
}

type Environment = Record<string, string | undefined>

const prefixOf = (name: string) => (name === 'default' ? 'PARAPANEL_LLM_' : `PARAPANEL_LLM_${name.toUpperCase()}_`)

/** PARAPANEL_LLM_URL defines `default`, and PARAPANEL_LLM_LOCAL_URL defines `local`. Names are safe to show. */
export function endpointNames(env: Environment = process.env): string[] {
  return Object.keys(env)
    .flatMap((variable) => {
      const match = /^PARAPANEL_LLM_(?:(?!DEFAULT_)([A-Z0-9_]+)_)?URL$/.exec(variable)
      return match && env[variable] ? [match[1]?.toLowerCase() ?? 'default'] : []
    })
    .sort()
}

/** An empty name means `default`, or the only endpoint that there is. */
export function findEndpoint(wanted: string, env: Environment = process.env): Endpoint {
  const names = endpointNames(env)
  if (names.length === 0) {
    const instead = 'To run a model here instead, name no endpoint, and turn on the option "local" if there is one.'
    throw new ParaPanelError(
      'unavailable',
      `No chat endpoint is set up. An administrator sets PARAPANEL_LLM_URL. ${instead}`,
    )
  }
  const name = wanted.toLowerCase() || (names.length === 1 ? names[0] : 'default')
  if (!names.includes(name)) {
    throw new ParaPanelError('invalid', `There is no chat endpoint "${name}". Choose one of: ${names.join(', ')}.`)
  }
  const prefix = prefixOf(name)
  // These messages name the variable and never its value, which may hold a secret.
  const refuse = (setting: string, rule: string) => new ParaPanelError('unavailable', `${prefix}${setting} ${rule}.`)
  const wholeNumber = (setting: string, fallback: number) => {
    const value = Number(env[prefix + setting] || fallback)
    if (!Number.isInteger(value) || value < 1) throw refuse(setting, 'must be a whole number above 0')
    return value
  }

  const url = URL.parse(env[`${prefix}URL`] ?? '')
  if (!url || !['http:', 'https:'].includes(url.protocol)) throw refuse('URL', 'must begin with http:// or https://')
  if (url.username || url.password) throw refuse('URL', `must not hold a password; use ${prefix}KEY`)
  url.pathname = `${url.pathname.replace(/(\/chat\/completions)?\/*$/, '') || '/v1'}/chat/completions`
  const key = env[`${prefix}KEY`]?.trim() || undefined
  if (key && /[^\x21-\x7e]/.test(key)) throw refuse('KEY', 'must be printable ASCII without spaces')

  return {
    name,
    url,
    key,
    models: (env[`${prefix}MODEL`] ?? '').split(/\s*,\s*/).filter(Boolean),
    concurrency: wholeNumber('CONCURRENCY', 4),
    timeoutMs: wholeNumber('TIMEOUT', 120) * 1000,
  }
}

/** An empty name means the endpoint's first model. */
export function chooseModel({ name, models }: Endpoint, wanted: string): string {
  const model = wanted || models[0]
  if (!model) {
    throw new ParaPanelError('invalid', `Name a model for the chat endpoint "${name}", or set ${prefixOf(name)}MODEL.`)
  }
  if (models.length > 0 && !models.includes(model)) {
    throw new ParaPanelError('invalid', `The chat endpoint "${name}" offers ${models.join(', ')}, not "${model}".`)
  }
  return model
}
