/** The few parts of the Postgres wire protocol that the gateway speaks itself. */

const int32 = (value: number): Buffer => Buffer.from([value >>> 24, value >>> 16, value >>> 8, value])

function message(type: string, body: Buffer | string): Buffer {
  const bytes = Buffer.from(body)
  return Buffer.concat([Buffer.from(type), int32(bytes.length + 4), bytes])
}

export const typeOf = (bytes: Buffer): string => String.fromCharCode(bytes[0])

export const passwordRequest = message('R', int32(3))
export const wrongPassword = message('E', 'SFATAL\0VFATAL\0C28P01\0Mpassword authentication failed\0\0')
export const parseComplete = message('1', '')
export const sync = message('S', '')
export const query = (sql: string): Buffer => message('Q', `${sql}\0`)
export const begin = query('BEGIN')
export const begun = Buffer.concat([message('C', 'BEGIN\0'), message('Z', 'T')])

export function welcome(parameters: Record<string, string>): Buffer {
  const reports = Object.entries(parameters).map(([name, value]) => message('S', `${name}\0${value}\0`))
  return Buffer.concat([message('R', int32(0)), ...reports, message('Z', 'I')])
}

/** Whether an opening packet asks for TLS or GSSAPI, rather than for a session. */
export const asksForEncryption = (packet: Buffer): boolean => packet.readInt16BE(4) === 1234

/** The name that a Parse message gives its statement. Empty for an unnamed one, and for other messages. */
export const statementName = (bytes: Buffer): string =>
  typeOf(bytes) === 'P' ? bytes.toString('utf8', 5, bytes.indexOf(0, 5)) : ''

export interface Reply {
  bytes: Buffer
  /** Whether the backend ended ready for a query, outside any transaction. */
  idle: boolean
  /** Whether it accepted a Parse message. */
  parsed: boolean
  error?: { severity: string; message: string }
}

function* split(bytes: Buffer): Generator<{ type: string; start: number; end: number }> {
  for (let at = 0, end; at < bytes.length; at = end) {
    end = at + 1 + bytes.readInt32BE(at + 1)
    yield { type: String.fromCharCode(bytes[at]), start: at + 5, end }
  }
}

export function readReply(bytes: Buffer): Reply {
  const reply: Reply = { bytes, idle: false, parsed: false }
  for (const { type, start, end } of split(bytes)) {
    reply.idle = type === 'Z' && bytes.toString('latin1', start, end) === 'I'
    reply.parsed ||= type === '1'
    if (type !== 'E') continue
    const fields = bytes.toString('utf8', start, end).split('\0')
    const field = (code: string) => fields.find((text) => text.startsWith(code))?.slice(1) ?? ''
    reply.error = { severity: field('V'), message: field('M') }
  }
  return reply
}

export function firstColumn(bytes: Buffer): string[] {
  const rows = [...split(bytes)].filter(({ type }) => type === 'D')
  return rows.map(({ start }) => bytes.toString('utf8', start + 6, start + 6 + bytes.readInt32BE(start + 2)))
}

/** Cuts a byte stream into messages. A large one is joined once, when its last chunk has come. */
export class MessageReader {
  private chunks: Buffer[] = []
  private size = 0

  push(chunk: Buffer): void {
    this.chunks.push(chunk)
    this.size += chunk.length
  }

  /** The next whole message, if it has come. Opening packets are not `typed`: they start with their length. */
  next({ typed, limit }: { typed: boolean; limit: number }): Buffer | undefined {
    const offset = typed ? 1 : 0
    if (this.size < offset + 4) return undefined
    const length = offset + this.first(offset + 4).readInt32BE(offset)
    if (length < (typed ? 5 : 8) || length > limit) throw new Error('A message has an impossible length')
    if (this.size < length) return undefined
    const bytes = this.first(length)
    if (bytes.length === length) this.chunks.shift()
    else this.chunks[0] = bytes.subarray(length)
    this.size -= length
    return bytes.subarray(0, length)
  }

  private first(atLeast: number): Buffer {
    if (this.chunks[0].length < atLeast) this.chunks = [Buffer.concat(this.chunks)]
    return this.chunks[0]
  }
}
