import { execFileSync, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import net from 'node:net'
import path from 'node:path'
import { onTestFinished } from 'vitest'
import { scratchFolder } from './scratch-database'
import { freePort, waitFor } from './server'

const program = ['pgbouncer', '/usr/sbin/pgbouncer'].find((name) => spawnSync(name, ['--version']).status === 0)

export const hasPgBouncer = program !== undefined && spawnSync('openssl', ['version']).status === 0

const CERTIFICATE = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out certificate.pem'

/**
 * Starts PgBouncer on loopback before the database at `behind`, until the test ends. `settings` are lines of its
 * configuration. Its certificate is signed by itself, for another host's name.
 */
export async function startPgBouncer(behind: string, ...settings: string[]) {
  const folder = scratchFolder()
  const inFolder = (name: string) => path.join(folder, name)
  const { hostname, port, username, password, pathname } = new URL(behind)
  const listenPort = await freePort()
  const lines = [
    '[databases]',
    `pooled = host=${hostname} port=${port || 5432} dbname=${pathname.slice(1)} user=${username} ${password && `password=${password}`}`,
    '[pgbouncer]',
    ...['listen_addr = 127.0.0.1', `listen_port = ${listenPort}`, 'unix_socket_dir =', 'auth_type = any'],
    ...['client_tls_key_file = key.pem', 'client_tls_cert_file = certificate.pem', ...settings],
  ]
  fs.writeFileSync(inFolder('pgbouncer.ini'), `${lines.join('\n')}\n`)
  execFileSync('openssl', [...CERTIFICATE.split(' '), '-subj', '/CN=db.test'], { cwd: folder, stdio: 'ignore' })
  // PgBouncer refuses to run as root, and must then be able to read its files as another user.
  const asUser = process.getuid?.() === 0 ? ['--user', 'nobody'] : []
  for (const name of ['.', ...fs.readdirSync(folder)]) fs.chmodSync(inFolder(name), 0o755)
  const bouncer = spawn(program!, [...asUser, '--quiet', 'pgbouncer.ini'], { cwd: folder, stdio: 'inherit' })
  const exited = once(bouncer, 'exit')
  onTestFinished(async () => {
    bouncer.kill('SIGKILL')
    await exited
    fs.rmSync(folder, { recursive: true })
  })
  await waitFor('PgBouncer', () => {
    const socket = net.connect(listenPort, '127.0.0.1')
    return once(socket, 'connect').then(
      () => Boolean(socket.destroy()),
      () => false,
    )
  })
  return { url: `postgresql://${username}@127.0.0.1:${listenPort}/pooled`, certificate: inFolder('certificate.pem') }
}
