import fs from 'node:fs'
import path from 'node:path'
import { PGlite } from '@electric-sql/pglite'
import { ParaPanelError } from '@/core/error'
import { firstColumn, query, readReply, type Reply } from './wire'

/** The one Postgres session that PGlite has. */
export interface Backend {
  version: string
  /** The names of the session's prepared statements. */
  statements: Set<string>
  /** Waits until the session is free. Call the result to pass it on. */
  acquire(): Promise<() => void>
  /** Sends protocol messages. Only the holder of the session may. */
  send(messages: Buffer): Promise<Reply>
  /** Runs one statement in a turn of its own, and gives the first column of its rows. */
  run(sql: string): Promise<string[]>
  close(): Promise<void>
}

const postgresMajor = '19'

const parameters = [
  // Emscripten's fdatasync does nothing, so the log has to use fsync.
  'wal_sync_method=fsync',
  'timezone=UTC',
  'work_mem=16MB',
  'random_page_cost=1.1',
  // ANALYZE then samples 3,000 rows. With the usual 30,000, it holds the database for most of a second.
  'default_statistics_target=10',
]

const startParams = (durable: boolean): string[] => [
  // -F turns fsync off.
  ...PGlite.defaultStartParams.filter((parameter) => !durable || parameter !== '-F'),
  ...parameters.flatMap((set) => ['-c', set]),
]

/** The parts of Emscripten's runtime that PGlite's types leave out. */
interface Runtime {
  NODEFS: {
    stream_ops: Record<string, unknown>
    realPath(node: unknown): string
    tryFSOperation(run: () => void): void
  }
  onAbort?: () => void
}

function syncPath(file: string): void {
  // Windows syncs only files opened for writing, and no folders.
  const windows = process.platform === 'win32'
  if (windows && fs.statSync(file).isDirectory()) return
  const descriptor = fs.openSync(file, windows ? 'r+' : 'r')
  try {
    fs.fsyncSync(descriptor)
  } finally {
    fs.closeSync(descriptor)
  }
}

/** PGlite's file system has no fsync, so without this a power cut would lose committed ratings. */
function syncToDisk({ NODEFS }: Runtime): void {
  NODEFS.stream_ops.fsync = (stream: { nfd?: number; node: unknown }) => {
    NODEFS.tryFSOperation(() => (stream.nfd ? fs.fsyncSync(stream.nfd) : syncPath(NODEFS.realPath(stream.node))))
    return 0
  }
}

/** Built beside its place and then renamed, so that an interrupted first start leaves no half-made database. */
async function create(folder: string): Promise<void> {
  const draft = `${folder}.new`
  fs.rmSync(draft, { recursive: true, force: true })
  await (await PGlite.create(draft)).close()
  for (const name of fs.readdirSync(draft, { recursive: true, encoding: 'utf8' })) syncPath(path.join(draft, name))
  fs.renameSync(draft, folder)
  syncPath(path.dirname(folder))
}

function checkVersion(folder: string): void {
  const found = fs.readFileSync(path.join(folder, 'PG_VERSION'), 'utf8').trim()
  if (found === postgresMajor) return
  throw new ParaPanelError(
    'conflict',
    `${folder} holds files of Postgres ${found}, and this version of ParaPanel embeds Postgres ${postgresMajor}. ` +
      'Run `parapanel backup` with the version that wrote them, and restore that into a new data folder.',
  )
}

/**
 * Opens or creates the database in `folder`. After a failure that would end a Postgres server, such as a full disk
 * under its log, PGlite would carry on regardless. `onFatal` must end the process, so that the next one recovers.
 * A database that is not `durable` syncs nothing to disk, which suits a copy that will be thrown away.
 */
export async function openBackend(
  folder: string,
  onFatal: (reason: string) => void,
  { durable = true } = {},
): Promise<Backend> {
  if (!fs.existsSync(folder)) await create(folder)
  checkVersion(folder)

  let lastFailure = 'it stopped without a reason'
  const pglite = await PGlite.create({
    dataDir: folder,
    startParams: startParams(durable),
    onStderr: (line) => {
      lastFailure = /\] (?:FATAL|PANIC): +(.*)/.exec(line)?.[1] ?? lastFailure
      return false
    },
    extensions: {
      syncToDisk: {
        name: 'sync to disk',
        // An extension is the one hook that runs before recovery, which has to sync too.
        setup: async (_, options) => ({ emscriptenOpts: { ...options, preRun: [...options.preRun, syncToDisk] } }),
      },
    },
  }).catch((cause: unknown) => {
    const error = new ParaPanelError('unavailable', `The database in ${folder} cannot start: ${lastFailure}.`)
    throw Object.assign(error, { cause })
  })
  ;(pglite.Module as unknown as Runtime).onAbort = () => onFatal(lastFailure)
  const { rows } = await pglite.query<{ server_version: string }>('SHOW server_version')

  let queue = Promise.resolve()
  const acquire = () =>
    new Promise<() => void>((grant) => {
      queue = queue.then(() => new Promise<void>((release) => grant(release)))
    })

  async function send(messages: Buffer): Promise<Reply> {
    const chunks: Buffer[] = []
    await pglite.execProtocolRawStream(messages, {
      syncToFs: false,
      onRawData: (bytes) => chunks.push(Buffer.from(bytes)),
    })
    const reply = readReply(Buffer.concat(chunks))
    if (reply.error && reply.error.severity !== 'ERROR') onFatal(reply.error.message)
    return reply
  }

  return {
    version: rows[0].server_version,
    statements: new Set(),
    acquire,
    send,
    async run(sql) {
      const release = await acquire()
      const { bytes, error } = await send(query(sql)).finally(release)
      if (error) throw new Error(error.message)
      return firstColumn(bytes)
    },
    async close() {
      await acquire()
      await pglite.close()
    },
  }
}
