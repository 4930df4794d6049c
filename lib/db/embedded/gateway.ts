import { createHash, timingSafeEqual } from 'node:crypto'
import { once } from 'node:events'
import net from 'node:net'
import { log } from '../../log'
import type { Backend } from './backend'
import * as wire from './wire'

export interface GatewayOptions {
  /** 0 takes any free port. */
  port: number
  password: string
  /** How long a silent client may keep a transaction open, and so keep everyone else waiting. */
  idleLimitMs?: number
}

const digest = (bytes: Buffer | string) => createHash('sha256').update(bytes).digest()

/** Speaks the opening of the protocol, and resolves to whether the client knows the password. */
async function signIn(socket: net.Socket, read: Read, password: string): Promise<boolean> {
  let packet = await read({ typed: false, limit: 10_000 })
  while (packet && wire.asksForEncryption(packet)) {
    socket.write('N')
    packet = await read({ typed: false, limit: 10_000 })
  }
  if (!packet) return false
  socket.write(wire.passwordRequest)
  const answer = await read({ typed: true, limit: 10_000 })
  return answer !== undefined && timingSafeEqual(digest(answer.subarray(5, -1)), digest(password))
}

/** Resolves to the client's next message, or to nothing once it has gone. */
type Read = (format: { typed: boolean; limit: number }) => Promise<Buffer | undefined>

function messagesOf(socket: net.Socket): Read {
  const chunks: AsyncIterator<Buffer> = socket[Symbol.asyncIterator]()
  const reader = new wire.MessageReader()
  return async (format) => {
    for (;;) {
      const message = reader.next(format)
      if (message) return message
      const chunk = await chunks.next().catch(() => undefined)
      if (!chunk || chunk.done) return undefined
      reader.push(chunk.value)
    }
  }
}

/**
 * Each client prepares its named statements, but they all share one session, where a name can be taken only once.
 * So the backend hears of it from the first client, and the others are told that it is done.
 */
async function exchange(backend: Backend, batch: Buffer[]): Promise<wire.Reply> {
  const name = wire.statementName(batch[0])
  if (backend.statements.has(name)) {
    const reply = await backend.send(Buffer.concat(batch.slice(1)))
    return { ...reply, bytes: Buffer.concat([wire.parseComplete, reply.bytes]) }
  }
  const reply = await backend.send(Buffer.concat(batch))
  if (name && reply.parsed) backend.statements.add(name)
  return reply
}

/** Lends the backend to one client from its first message until the backend reports that it is idle again. */
async function relay(socket: net.Socket, read: Read, backend: Backend, idleLimitMs: number): Promise<void> {
  let release: (() => void) | undefined
  let batch: Buffer[] = []
  let owesBegin = false
  try {
    for (;;) {
      const message = await read({ typed: true, limit: 2 ** 30 })
      if (!message || wire.typeOf(message) === 'X') return
      // Put off until the transaction's first statement, so that nobody waits for this round trip.
      if (!release && batch.length === 0 && message.equals(wire.begin)) {
        owesBegin = true
        socket.write(wire.begun)
        continue
      }
      batch.push(message)
      // Only Sync, Query and Flush ask for an answer.
      if (!'SQH'.includes(wire.typeOf(message))) continue
      socket.setTimeout(0)
      release ??= await backend.acquire()
      if (owesBegin) await backend.send(wire.begin)
      owesBegin = false
      const reply = await exchange(backend, batch)
      batch = []
      socket.write(reply.bytes)
      if (reply.idle) {
        release()
        release = undefined
      } else {
        socket.setTimeout(idleLimitMs)
      }
    }
  } finally {
    // The first rollback is skipped if the client left amid a failed exchange, which only a Sync ends.
    if (release)
      await backend.send(Buffer.concat([wire.query('ROLLBACK'), wire.sync, wire.query('ROLLBACK')])).finally(release)
  }
}

/** Lets ordinary Postgres clients on this machine share one backend, if they know the password. */
export async function openGateway(backend: Backend, { port, password, idleLimitMs = 60_000 }: GatewayOptions) {
  const sockets = new Set<net.Socket>()

  async function serve(socket: net.Socket): Promise<void> {
    const read = messagesOf(socket)
    socket.setTimeout(10_000)
    if (!(await signIn(socket, read, password))) return void socket.write(wire.wrongPassword)
    socket.setTimeout(0)
    socket.write(
      wire.welcome({ server_version: backend.version, client_encoding: 'UTF8', standard_conforming_strings: 'on' }),
    )
    await relay(socket, read, backend, idleLimitMs)
  }

  const server = net.createServer({ noDelay: true }, (socket) => {
    sockets.add(socket)
    socket.on('close', () => sockets.delete(socket))
    socket.on('error', () => socket.destroy())
    socket.on('timeout', () => {
      log.warn('Dropped a database client that fell silent during a transaction or its sign-in')
      socket.destroy()
    })
    serve(socket)
      .catch((error: unknown) => log.warn({ err: error }, 'Dropped a database client'))
      .finally(() => socket.destroySoon())
  })
  await once(server.listen(port, '127.0.0.1'), 'listening')

  const taken = (server.address() as net.AddressInfo).port
  return {
    port: taken,
    url: `postgresql://postgres:${password}@127.0.0.1:${taken}/postgres?sslmode=disable`,
    async close() {
      server.close()
      for (const socket of sockets) socket.destroy()
      await once(server, 'close')
    },
  }
}
