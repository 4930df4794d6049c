import pino from 'pino'

const secretSetting = /^(NEXTAUTH_SECRET|OIDC_CLIENT_SECRET|HF_TOKEN|PARAPANEL_\w*KEY)$/
const secretFields = ['password', 'token', 'secret', 'apiKey', 'authorization', 'cookie']

/** Secrets also turn up inside other libraries' messages, so every finished line is searched for them. */
export function withoutSecrets(line: string): string {
  const values = Object.entries(process.env).flatMap(([name, value = '']) =>
    secretSetting.test(name) && value.length >= 8 ? value : [],
  )
  return values
    .reduce((text, value) => text.replaceAll(value, '[secret]'), line)
    .replace(/(:\/\/[^\s:/@"]*:)[^\s/"]+@/g, '$1[secret]@')
    .replace(/(Bearer )[\w.~+/=-]+/g, '$1[secret]')
}

/** An error's other properties can hold a query's parameters or a request's headers. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) }
  const { name, message, stack, code, cause } = error as NodeJS.ErrnoException
  return { type: name, code, message, stack, cause: cause instanceof Error ? cause.message : undefined }
}

const level = process.env.LOG_LEVEL ?? ''

/** One JSON object per line, on standard error. Pass an error as `log.error({ err }, 'What failed')`. */
export const log = pino(
  {
    // A wrong level is reported by `settings`, which needs this module to have loaded.
    level: level === 'silent' || level in pino.levels.values ? level : 'info',
    base: { pid: process.pid, role: process.env.PARAPANEL_ROLE },
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (label) => ({ level: label }) },
    serializers: { err: describeError },
    redact: { paths: secretFields.flatMap((field) => [field, `*.${field}`]), censor: '[secret]' },
  },
  { write: (line) => void process.stderr.write(withoutSecrets(line)) },
)
