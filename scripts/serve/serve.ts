import { randomBytes } from 'node:crypto'
import fs from 'node:fs'
import net from 'node:net'
import path from 'node:path'
import { ParaPanelError } from '@/core/error'
import { databaseUrl, disconnect } from '@/lib/db/client'
import { fromSource, packageRoot } from '@/lib/package-root'
import { createSetupLink } from '@/lib/projects/create-setup-link'
import { settings } from '@/lib/settings'
import { prepareDataFolder, recall, remember } from './data-folder'
import { listen } from './listen'
import { supervise, type Role, type Supervised } from './supervise'
import { untilStopped } from './until-stopped'
import { upgrade } from './upgrade'

export interface ServeOptions {
  port: string
  host: string
  data: string
  device: string
  worker: boolean
}

/** The address at which this machine reaches a server that is bound to `host`. */
function localUrl(host: string, port: number): string {
  const name = ['0.0.0.0', '::'].includes(host) ? '127.0.0.1' : host
  return `http://${net.isIPv6(name) ? `[${name}]` : name}:${port}`
}

/** Checks what can be checked before anything starts, and completes the settings that the children inherit. */
async function prepare({ port, host, data }: ServeOptions): Promise<string> {
  const env = Object.assign(process.env, { PORT: port })
  const probe = await listen(net.createServer(), host, settings().port)
  probe.close()
  if (!fromSource && !fs.existsSync(path.join(packageRoot, '.next/BUILD_ID'))) {
    throw new ParaPanelError('unavailable', 'The pages have not been built. Run `npm start` or `npm run build`.')
  }
  const folder = prepareDataFolder(data)
  env.NEXTAUTH_SECRET ||= recall(folder, 'secret') ?? remember(folder, 'secret', randomBytes(32).toString('base64url'))
  env.PUBLIC_URL ||= localUrl(host, settings().port)
  env.NEXTAUTH_URL = settings().publicUrl
  return folder
}

function announce(host: string, place: string, setupLink: string | null): void {
  const { publicUrl, port } = settings()
  const local = localUrl(host, port)
  const lines = [
    `ParaPanel is running at ${publicUrl}${local === publicUrl ? '' : ` (listening on ${local})`}`,
    `Its data is in ${place}`,
  ]
  if (setupLink) lines.push('', 'Create the owner’s account with this link, which works once:', `  ${setupLink}`)
  console.log(`\n${lines.join('\n')}\n\nCtrl-C stops it.`)
}

/** Runs the database, the web server and a worker until told to stop, and then stops them in the opposite order. */
export async function serve(options: ServeOptions): Promise<void> {
  const folder = await prepare(options)
  const embedded = !settings().databaseUrl
  const running: Supervised[] = []
  let stopping = false

  function start(role: Role, argument: string): Supervised['ready'] {
    if (stopping) throw new Error('Stopped while starting')
    running.unshift(supervise(role, [argument]))
    return running[0].ready
  }

  async function startAll(): Promise<void> {
    if (embedded) process.env.DATABASE_URL = (await start('database', folder)).url
    await upgrade(databaseUrl(), embedded ? folder : undefined)
    const setupLink = await createSetupLink().finally(disconnect)
    await Promise.all([start('web', options.host), options.worker && start('worker', options.device)])
    remember(folder, 'address', settings().publicUrl)
    announce(options.host, embedded ? folder : 'the database of DATABASE_URL', setupLink)
  }

  const stopped = untilStopped()
  try {
    await Promise.race([startAll().then(() => stopped), stopped])
  } finally {
    stopping = true
    for (const child of running) await child.stop()
  }
}
