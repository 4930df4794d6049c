import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import pg from 'pg'
import { ParaPanelError } from '@/core/error'

/** For each `sslmode`, the modes that pg is to try in turn. By itself, pg never tries a second way. */
const ATTEMPTS = new Map([
  ['disable', ['disable']],
  ['allow', ['disable', 'prefer']],
  ['prefer', ['prefer', 'disable']],
  ['require', ['require']],
  ['verify-ca', ['verify-ca']],
  ['verify-full', ['verify-full']],
  // pg's own word for encryption without any check.
  ['no-verify', ['prefer']],
])

function defaultRootCertificate(): string | undefined {
  const file = path.join(os.homedir(), '.postgresql/root.crt')
  return process.env.PGSSLROOTCERT || (fs.existsSync(file) ? file : undefined)
}

/**
 * The addresses to try in turn, so that `sslmode` means what it means to psql. Without one it is `allow`, since psql's
 * `prefer` would spend time on encrypting every query to a database on the same machine.
 */
export function addressesToTry(url: string): string[] {
  const [place, query] = url.split(/\?(.*)/s)
  const given = new URLSearchParams(query)
  const named = given.get('sslmode') || (given.has('ssl') ? undefined : process.env.PGSSLMODE)
  // pg's own ways to ask for TLS, such as `ssl=true`, keep their meaning.
  if (!named && [...given.keys()].some((name) => name.startsWith('ssl'))) return [url]
  const modes = ATTEMPTS.get(named || 'allow')
  if (!modes) {
    throw new ParaPanelError('invalid', `The database's sslmode must be one of: ${[...ATTEMPTS.keys()].join(', ')}.`)
  }
  const root = given.get('sslrootcert') || defaultRootCertificate()
  const isSocket = new pg.Client(place).host.startsWith('/') || given.get('host')?.startsWith('/')
  return (isSocket ? ['disable'] : modes).map((mode) => {
    const settings = new URLSearchParams(given)
    // A public authority signs for anybody, so its word counts only together with the host's name.
    const trustsPublic = mode !== 'disable' && (root === 'system' || (mode === 'verify-ca' && !root))
    settings.set('uselibpqcompat', 'true')
    settings.set('sslmode', trustsPublic ? 'verify-full' : mode)
    if (root && root !== 'system' && mode !== 'disable') settings.set('sslrootcert', root)
    else settings.delete('sslrootcert')
    return `${place}?${settings}`
  })
}

export const offersNoTls = (error: unknown): boolean => /does not support SSL/.test((error as Error).message)

/** Whether the server may have refused only the use or the lack of TLS. 28000 is a refusal by `pg_hba.conf`. */
export const mayRefuseMode = (error: unknown): boolean =>
  offersNoTls(error) || (error as pg.DatabaseError).code === '28000' || (error as Error).message === 'SSL required'
