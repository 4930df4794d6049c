import { z } from 'zod'
import { ParaPanelError } from '@/core/error'

const webAddress = z.url({ protocol: /^https?$/, error: 'must be an address that starts with http:// or https://' })
const wholeNumber = (min: number, max: number) => {
  const error = `must be a whole number from ${min} to ${max}`
  return z.coerce.number({ error }).int({ error }).min(min, { error }).max(max, { error })
}

const environment = z
  .object({
    DATABASE_URL: z
      .string()
      .refine(
        // An address of a Unix socket has no host, which pg accepts and URL does not.
        (url) => /^postgres(ql)?:\/\//.test(url) && URL.canParse(url.replace('@/', '@socket/')),
        'must look like postgresql://user:password@host:5432/database, with any special characters percent-encoded',
      )
      .optional(),
    DATABASE_POOL_SIZE: wholeNumber(2, 500).default(10),
    PORT: wholeNumber(1, 65535).default(3000),
    PUBLIC_URL: webAddress
      .pipe(z.string().transform((address) => new URL(address)))
      .refine((url) => url.href === `${url.origin}/`, 'must have no path, as in https://panel.example.org')
      .optional(),
    NEXTAUTH_SECRET: z.string().min(32, 'must have at least 32 characters').optional(),
    TRUST_PROXY: z.stringbool({ error: 'must be true or false' }).default(false),
    LOG_LEVEL: z
      .enum(['debug', 'info', 'warn', 'error', 'silent'], 'must be debug, info, warn, error or silent')
      .default('info'),
    OIDC_ISSUER: webAddress.optional(),
    OIDC_CLIENT_ID: z.string().optional(),
    OIDC_CLIENT_SECRET: z.string().optional(),
    OIDC_NAME: z.string().default('single sign-on'),
    OIDC_TRUST_EMAIL: z.stringbool({ error: 'must be true or false' }).default(false),
  })
  .superRefine((env, context) => {
    const together = ['OIDC_ISSUER', 'OIDC_CLIENT_ID', 'OIDC_CLIENT_SECRET'] as const
    const given = together.find((name) => env[name])
    for (const name of together) {
      if (given && !env[name]) context.addIssue({ code: 'custom', path: [name], message: `is needed with ${given}` })
    }
  })

export interface Settings {
  /** Unset until `parapanel serve` has started the embedded database. */
  databaseUrl: string | undefined
  poolSize: number
  port: number
  /** Where people reach the server, without a closing slash. */
  publicUrl: string
  /** Signs sessions and links. Reading it throws where there is none, as in a worker. */
  readonly secret: string
  /** Whether a proxy in front of the server vouches for the last address in X-Forwarded-For. */
  trustProxy: boolean
  logLevel: string
  oidc: { issuer: string; clientId: string; clientSecret: string; name: string; trustEmail: boolean } | undefined
}

/** The validated settings. Errors name the variable and never repeat its value, which may be a secret. */
export function settings(variables: Record<string, string | undefined> = process.env): Settings {
  const given = Object.keys(environment.shape).map((name) => [name, variables[name] || undefined])
  const result = environment.safeParse(Object.fromEntries(given))
  if (!result.success) {
    const problems = result.error.issues.map(({ path, message }) => `${path.join('.')} ${message}`)
    throw new ParaPanelError('invalid', `${problems.join('; ')}.`)
  }
  const env = result.data
  const { OIDC_ISSUER: issuer, OIDC_CLIENT_ID: clientId, OIDC_CLIENT_SECRET: clientSecret, OIDC_NAME: name } = env
  return {
    databaseUrl: env.DATABASE_URL,
    poolSize: env.DATABASE_POOL_SIZE,
    port: env.PORT,
    publicUrl: env.PUBLIC_URL?.origin ?? `http://127.0.0.1:${env.PORT}`,
    get secret() {
      if (!env.NEXTAUTH_SECRET) throw new ParaPanelError('unavailable', 'NEXTAUTH_SECRET is not set.')
      return env.NEXTAUTH_SECRET
    },
    trustProxy: env.TRUST_PROXY,
    logLevel: env.LOG_LEVEL,
    oidc:
      issuer && clientId && clientSecret
        ? { issuer, clientId, clientSecret, name, trustEmail: env.OIDC_TRUST_EMAIL }
        : undefined,
  }
}
