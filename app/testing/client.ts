import { setTimeout } from 'node:timers/promises'

export type Headers = Record<string, string>

export const password = 'a long password for tests'
export const tokenIn = (link: string): string => link.split('/').at(-1) ?? ''
export const bearer = (token: string): Headers => ({ authorization: `Bearer ${token}` })

/** Someone who calls a test server, with whatever credentials their headers hold. */
export class Client {
  constructor(
    readonly url: string,
    readonly headers: Headers = {},
  ) {}

  /** `address` is from the server's root. Redirects are not followed. */
  fetch(method: string, address: string, body?: unknown, headers: Headers = {}): Promise<Response> {
    const payload = typeof body === 'string' || body === undefined ? body : JSON.stringify(body)
    return fetch(this.url + address, {
      method,
      body: payload,
      headers: { ...this.headers, ...headers },
      redirect: 'manual',
    })
  }

  /** `path` is below /api/v1. Throws unless the call succeeds. A download gives its text. */
  async api<Reply = { id: string }>(method: string, path: string, body?: unknown): Promise<Reply> {
    const response = await this.fetch(method, `/api/v1${path}`, body)
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${await response.text()}`)
    return response.headers.has('content-disposition') ? (response.text() as Promise<Reply>) : response.json()
  }

  /** Follows a response's cookies. */
  after(response: Response): Client {
    const cookies = [
      this.headers.cookie ?? [],
      response.headers.getSetCookie().map((cookie) => cookie.split(';')[0]),
    ].flat()
    return new Client(this.url, { cookie: cookies.join('; ') })
  }

  /** Sends one of next-auth's forms. */
  async authForm(action: string, fields: Record<string, string>): Promise<{ client: Client; url: string }> {
    const first = await this.fetch('GET', '/api/auth/csrf')
    const client = this.after(first)
    const form = new URLSearchParams({ ...fields, ...(await first.json()), json: 'true' }).toString()
    const response = await client.fetch('POST', `/api/auth/${action}`, form, {
      'content-type': 'application/x-www-form-urlencoded',
    })
    return { client: client.after(response), url: (await response.json()).url }
  }

  /** Creates the account that a one-time link is for, and signs in. */
  async signUp(link: string, email: string): Promise<Client> {
    await this.api('POST', '/account', { token: tokenIn(link), name: email.split('@')[0], email, password })
    return (await this.authForm('callback/credentials', { email, password })).client
  }

  async awaitBatch(path: string): Promise<void> {
    for (;;) {
      const batch = await this.api<{ status: string }>('GET', path)
      if (batch.status === 'done') return
      if (batch.status !== 'running') throw new Error(`The batch ended as ${JSON.stringify(batch)}`)
      await setTimeout(200)
    }
  }
}
