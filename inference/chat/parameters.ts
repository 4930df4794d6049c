export interface Parameters {
  maxTokens: number
  temperature: number
  seed: number
}

/** The names under which services take each parameter, the commonest first. A reply's length is never left open. */
const PARAMETERS = [
  { key: 'temperature', names: ['temperature'], without: 'no temperature, so the model used its own' },
  { key: 'maxTokens', names: ['max_tokens', 'max_completion_tokens'] },
  { key: 'seed', names: ['seed', 'random_seed'], without: 'no seed' },
] satisfies { key: keyof Parameters; names: string[]; without?: string }[]

/** How services say that they do not take a parameter. A value that is only too large is for the user to correct. */
const REFUSAL = /unsupported|deprecated|unknown|unrecogni[sz]ed|not (support|permitted|allowed)|only \S+ is allowed/i

const nameToSend = (names: string[], refused: string[]) => names.find((name) => !refused.includes(name))

/** The parameters as a request's body holds them, for a model that has refused the names in `refused`. */
export function spellParameters(values: Parameters, refused: string[]): Record<string, number> {
  return Object.fromEntries(
    PARAMETERS.flatMap(({ key, names }) => {
      const name = nameToSend(names, refused)
      return name ? [[name, values[key]]] : []
    }),
  )
}

/** The names that were sent, that a server's message refuses, and that a request can do without. */
export function newlyRefused(message: string, refused: string[]): string[] {
  if (!REFUSAL.test(message)) return []
  const words = new Set(message.toLowerCase().match(/\w+/g))
  return PARAMETERS.flatMap(({ names, without }) => {
    const name = nameToSend(names, refused)
    return name && words.has(name) && (without || name !== names.at(-1)) ? [name] : []
  })
}

/** Says how a request differed from what its signature states. */
export function describeAdaptation(refused: string[]): string {
  const changes = PARAMETERS.filter(({ names }) => refused.includes(names[0])).map(({ names, without }) => {
    const name = nameToSend(names, refused)
    return name ? `${name} in place of ${names[0]}` : without
  })
  return `The model refused the usual parameters, and was sent: ${changes.join('; ')}.`
}
