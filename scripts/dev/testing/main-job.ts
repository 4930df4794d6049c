import { json, text } from 'node:stream/consumers'
import type { Report } from '@/lib/analysis/report'
import { send } from './call-json'
import { Researcher } from './researcher'
import { waitFor } from './server'
import { beginAll } from './simulated-rater'
import { syntheticPairs } from './synthetic-pairs'

/** Goes from a new server to the results of 10 scored pairs, each with 3 raters on 3 criteria, and opens its pages. */
export async function runMainJob(server: { url: string; setupLink: string }) {
  const researcher = await Researcher.setUp(server)
  const { id, batchId } = await researcher.upload('pairs', syntheticPairs(10))
  const { studyId, links, tokens } = await researcher.launch(id, 3)
  const raters = await beginAll(server.url, tokens)
  await Promise.all(
    raters.map(async (rater) => {
      while (await rater.rate());
    }),
  )
  await waitFor('the scores', async () => (await researcher.batch(batchId)).status === 'done')
  const report = (await json(await researcher.download(`/studies/${studyId}/exports/results.json`))) as Report
  const project = researcher.projectUrl.replace('/api/v1', '')
  for (const page of [`${project}/data/${id}`, `${project}/studies/${studyId}/results`, links[0]]) {
    await text(await send(page, researcher.headers))
  }
  return { researcher, studyId, links, tokens, report, answers: raters.flatMap(({ acknowledged }) => acknowledged) }
}
