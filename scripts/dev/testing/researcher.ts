import type { IncomingMessage } from 'node:http'
import type { TextPair } from '@/inference/metrics/metric'
import type { AddedRater } from '@/lib/annotation/add-raters'
import type { BatchView } from '@/lib/batches/get-batch'
import type { DesignInput } from '@/lib/studies/design'
import { callJson, send } from './call-json'

export const owner = { email: 'owner@example.org', password: 'a long password for tests' }

const lastPart = (link: string | null) => link?.split('/').at(-1) ?? ''
const cookiesOf = (response: IncomingMessage) => response.resume().headers['set-cookie'] ?? []
const asHeader = (cookies: string[]) => ({ cookie: cookies.map((cookie) => cookie.split(';')[0]).join('; ') })

/** Signs the owner in as the sign-in page does, and gives the Set-Cookie headers. */
export async function signIn(url: string): Promise<string[]> {
  const first = cookiesOf(await send(`${url}/api/auth/csrf`, {}))
  const { csrfToken } = await callJson<{ csrfToken: string }>(`${url}/api/auth/csrf`, asHeader(first))
  return cookiesOf(
    await send(`${url}/api/auth/callback/credentials`, asHeader(first), { ...owner, csrfToken, json: 'true' }),
  )
}

/** The owner of a server, at work in one project through the API. */
export class Researcher {
  private constructor(
    readonly projectUrl: string,
    readonly headers: Record<string, string>,
  ) {}

  /** Creates the owner's account and a project on a new server. */
  static async setUp({ url, setupLink }: { url: string; setupLink: string }): Promise<Researcher> {
    await callJson(`${url}/api/v1/account`, {}, { token: lastPart(setupLink), name: 'Owner', ...owner })
    await callJson(`${url}/api/v1/projects`, asHeader(await signIn(url)), { name: 'Simulated ratings' })
    return Researcher.signIn(url)
  }

  /** Returns to that project. */
  static async signIn(url: string): Promise<Researcher> {
    const headers = asHeader(await signIn(url))
    const { items } = await callJson<{ items: { id: string }[] }>(`${url}/api/v1/projects`, headers)
    return new Researcher(`${url}/api/v1/projects/${items[0].id}`, headers)
  }

  /** The same person in a new project. */
  async inNewProject(name: string): Promise<Researcher> {
    const projects = this.projectUrl.replace(/\/[^/]+$/, '')
    const { id } = await callJson<{ id: string }>(projects, this.headers, { name })
    return new Researcher(`${projects}/${id}`, this.headers)
  }

  call<Reply>(path: string, body?: unknown, method?: string): Promise<Reply> {
    return callJson(this.projectUrl + path, this.headers, body, method)
  }

  download(path: string): Promise<IncomingMessage> {
    return send(this.projectUrl + path, this.headers)
  }

  /** Makes a data set, which starts the batch for its lexical scores. */
  upload(name: string, pairs: TextPair[]): Promise<{ id: string; batchId: string }> {
    const lines = pairs.map((pair, item) => JSON.stringify({ item: String(item), system: 'system', ...pair }))
    return this.call(`/datasets?file=${name}.jsonl`, Buffer.from(lines.join('\n')))
  }

  batch(id: string): Promise<BatchView> {
    return this.call(`/batches/${id}`)
  }

  /** Launches the sentence protocol on a whole data set, with three raters per text and nothing but real screens. */
  async launch(datasetId: string, raters: number): Promise<{ studyId: string; links: string[]; tokens: string[] }> {
    const design: Partial<DesignInput> = {
      ratersPerItem: 3,
      sample: { size: 1_000_000 },
      practice: [],
      practiceToPass: 0,
      checkEvery: null,
      repeatEvery: null,
      quota: null,
    }
    const { id } = await this.call<{ id: string }>('/studies', { datasetId, protocol: 'sentence', design })
    await this.call(`/studies/${id}/launch`, {})
    const names = Array.from({ length: raters }, (_, index) => `Simulated rater ${index + 1}`)
    const { items } = await this.call<{ items: AddedRater[] }>(`/studies/${id}/raters`, { names })
    const links = items.map(({ link }) => link ?? '')
    return { studyId: id, links, tokens: links.map(lastPart) }
  }
}
