import fs from 'node:fs'
import path from 'node:path'
import type { TestServer } from '@/scripts/dev/testing/server'
import { Client, tokenIn } from './client'

type List<Row = { id: string }> = { items: Row[] }

export interface Populated {
  owner: Client
  /** A real value for every field that a route's path can have. */
  ids: Record<string, string>
  draftId: string
  raterToken: string
  openToken: string
  adjudicatorToken: string
  invitationToken: string
}

const ratings = ['item,system,rater,criterion,score']
for (let row = 0; row < 48; row++)
  ratings.push(`${row >> 2},${'ab'[row % 2]},r${(row >> 1) % 2},fluency,${1 + (((row * row) % 7) % 5)}`)

/** The example project, with one of everything that a route can name. */
export async function populate({ url, setupLink }: TestServer): Promise<Populated> {
  const owner = await new Client(url).signUp(setupLink, 'owner@example.org')
  const { id: projectId } = await owner.api('POST', '/example-project')
  const project = `/projects/${projectId}`
  const first = async (list: string): Promise<string> =>
    (await owner.api<List>('GET', `${project}/${list}`)).items[0].id
  const [running, closed] = (await owner.api<List>('GET', `${project}/studies`)).items.map(
    ({ id }) => `${project}/studies/${id}`,
  )
  const datasetId = await first('datasets')
  const batchId = await first('batches')
  await owner.awaitBatch(`${project}/batches/${batchId}`)
  const [rater] = (await owner.api<List<{ link: string }>>('POST', `${running}/raters`, { names: ['Simulated'] })).items
  const invitation = await owner.api<{ link: string }>('POST', `${project}/invitations`, {
    email: 'invited@example.org',
    role: 'viewer',
  })
  const expert = await owner.api<{ id: string; link: string }>('POST', `${closed}/adjudicators`, { expert: 'Expert 1' })
  return {
    owner,
    ids: {
      projectId,
      datasetId,
      batchId,
      studyId: tokenIn(closed),
      participationId: (await owner.api<List>('GET', `${closed}/raters`)).items[0].id,
      systemId: (await owner.api<{ systems: { id: string }[] }>('GET', `${project}/datasets/${datasetId}`)).systems[0]
        .id,
      sourceId: await first(`datasets/${datasetId}/sources`),
      scorerId: (await owner.api<{ metrics: { scorerId: string }[] }>('GET', `${project}/datasets/${datasetId}`))
        .metrics[0].scorerId,
      ratingSetId: (await owner.api('POST', `${project}/ratings?file=simulated.csv`, ratings.join('\n'))).id,
      invitationId: (await owner.api<{ invitations: { id: string }[] }>('GET', `${project}/members`)).invitations[0].id,
      userId: (await owner.api('GET', '/account')).id,
      tokenId: (await owner.api('POST', '/account/tokens', { name: 'Analysis script' })).id,
      file: 'ratings.csv',
      metric: 'self-bleu',
      screenId: 'any',
      adjudicatorId: expert.id,
      disputeId: 'any',
    },
    draftId: (await owner.api('POST', `${running}/copies`)).id,
    raterToken: tokenIn(rater.link),
    openToken: tokenIn((await owner.api<{ link: string }>('PUT', `${running}/open-link`, { enabled: true })).link),
    adjudicatorToken: tokenIn(expert.link),
    invitationToken: tokenIn(invitation.link),
  }
}

/** The address patterns of all the app's pages, or of its route handlers, as in `/projects/{projectId}`. */
export function routesOf(file: 'page.tsx' | 'route.ts'): string[] {
  const files = fs.readdirSync(path.join(import.meta.dirname, '..'), { recursive: true, encoding: 'utf8' })
  return files
    .filter((name) => path.basename(name) === file)
    .map((name) =>
      name
        .split(path.sep)
        .slice(0, -1)
        .filter((part) => !part.startsWith('(')),
    )
    .map((parts) => `/${parts.join('/').replace(/\[(.+?)\]/g, '{$1}')}`)
    .sort()
}

export const fillIn = (pattern: string, ids: Record<string, string>): string =>
  pattern.replace(/\{(\w+)\}/g, (_, name: string) => {
    if (!(name in ids)) throw new Error(`The test has no value for {${name}} in ${pattern}`)
    return ids[name]
  })
