import { randomBytes } from 'node:crypto'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { withConnection } from '@/lib/db/connect'
import { packageRoot } from '@/lib/package-root'

export type DatabaseKind = 'embedded' | 'postgres'

export interface ScratchDatabase {
  url: string
  drop(): Promise<void>
}

export const scratchFolder = (): string => fs.mkdtempSync(path.join(os.tmpdir(), 'parapanel-test-'))

/** A data folder with an empty database. Making one takes seconds, so it is a copy of one made earlier. */
export async function scratchDataFolder(): Promise<string> {
  const template = path.join(packageRoot, 'node_modules/.cache/parapanel/empty-database')
  const folder = scratchFolder()
  const database = path.join(folder, 'database')
  if (fs.existsSync(template)) {
    fs.cpSync(template, database, { recursive: true })
    return folder
  }
  const { openEmbedded } = await import('@/lib/db/embedded/open-embedded')
  await (await openEmbedded(folder)).close()
  const draft = `${template}-${path.basename(folder)}`
  fs.cpSync(database, draft, { recursive: true })
  // The rename fails if another test was quicker.
  await fs.promises.rename(draft, template).catch(() => fs.rmSync(draft, { recursive: true }))
  return folder
}

async function embedded(): Promise<ScratchDatabase> {
  const { openEmbedded } = await import('@/lib/db/embedded/open-embedded')
  const folder = await scratchDataFolder()
  const { url, close } = await openEmbedded(folder)
  return { url, drop: () => close().then(() => fs.rmSync(folder, { recursive: true })) }
}

async function postgres(): Promise<ScratchDatabase> {
  const server = process.env.TEST_DATABASE_URL
  if (!server) throw new Error('Set TEST_DATABASE_URL to a Postgres server on which databases may be created.')
  const name = `parapanel_test_${randomBytes(8).toString('hex')}`
  const run = async (sql: string) => void (await withConnection(server, (client) => client.query(sql)))
  await run(`CREATE DATABASE ${name}`)
  const url = Object.assign(new URL(server), { pathname: name }).href
  return { url, drop: () => run(`DROP DATABASE ${name} WITH (FORCE)`) }
}

/** A new database without tables: on TEST_DATABASE_URL where that is set, else an embedded one. */
export function scratchDatabase(kind?: DatabaseKind): Promise<ScratchDatabase> {
  return (kind ? kind === 'postgres' : process.env.TEST_DATABASE_URL) ? postgres() : embedded()
}
