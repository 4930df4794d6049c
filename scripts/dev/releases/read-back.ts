import { text } from 'node:stream/consumers'
import { parse } from 'csv-parse/sync'
import { send } from '../testing/call-json'
import type { Stored } from './fill-server'

/** The addresses, below a project's, whose replies show all that `fillServer` stored. */
export function storedPaths({ datasetId, studyId, draftId, ratingSetId }: Stored): string[] {
  const under = (base: string, ...paths: string[]) => paths.map((path) => base + path)
  const results = ['/results', '/results/texts', '/exports/ratings.csv', '/exports/human.csv']
  return [
    ...['', '/members', '/audit', '/batches', '/datasets', '/studies', '/ratings', `/studies/${draftId}`],
    ...under(`/datasets/${datasetId}`, '', '/pairs', '/sources', '/export/pairs?format=csv'),
    ...under(`/studies/${studyId}`, '', '/file', '/raters', '/remarks', ...results),
    `/studies/${studyId}/results?excluded=include&normalize=z&resamples=100`,
    ...under(`/ratings/${ratingSetId}`, ...results),
  ]
}

/** The replies by path. A CSV file becomes records, so that a column may be added. Links lose the server's port. */
export async function readBack(
  projectUrl: string,
  apiToken: string,
  paths: string[],
): Promise<Record<string, unknown>> {
  const replies: Record<string, unknown> = {}
  for (const path of paths) {
    const reply = await text(await send(projectUrl + path, { authorization: `Bearer ${apiToken}` }))
    const body = reply.replaceAll(new URL(projectUrl).origin, '')
    replies[path] = path.endsWith('csv') ? parse(body, { columns: true, bom: true }) : JSON.parse(body)
  }
  return replies
}
