import fs from 'node:fs'
import path from 'node:path'
import { callJson } from '../../testing/call-json'
import { scratchFolder } from '../../testing/scratch-database'
import { freePort } from '../../testing/server'
import { Peer } from './peer-server'
import { criteria, RATERS_PER_ITEM, type Platform, type Step, type Workload } from './platform'

/** Pearmut's shared pool gives each item one rater, so several raters per text need a fixed list for each rater. */
function campaign({ pairs, raters }: Workload) {
  const lists: unknown[][] = Array.from({ length: raters }, () => [])
  pairs.forEach(({ source, output }, item) => {
    for (let seat = 0; seat < RATERS_PER_ITEM; seat++) {
      lists[(item * RATERS_PER_ITEM + seat) % raters].push([
        { item_id: String(item), src: source, tgt: { system: output } },
      ])
    }
  })
  const sliders = criteria.map((name) => ({ name, min: 1, max: 5, step: 1 }))
  const users = lists.map((_, index) => `rater${index}`)
  return { campaign_id: 'benchmark', info: { assignment: 'task-based', protocol: 'DA', sliders, users }, data: lists }
}

async function rater(url: string, user: string): Promise<Step> {
  const who = { campaign_id: 'benchmark', user_id: user }
  const next = () =>
    callJson<{ status: string; info: { item_i: number }; payload: unknown }>(`${url}/get-next-item`, {}, who)
  const annotation = [{ system: { sliders: Object.fromEntries(criteria.map((name) => [name, 4])) } }]
  let item = await next()
  return async () => {
    await callJson(
      `${url}/log-response`,
      {},
      { ...who, item_i: item.info.item_i, payload: { annotation, item: item.payload } },
    )
    item = await next()
    return item.status === 'ok'
  }
}

export async function startPearmut(environment: string, workload: Workload): Promise<Platform> {
  const [folder, port, document] = [scratchFolder(), await freePort(), campaign(workload)]
  const peer = new Peer(environment, folder, { PEARMUT_ROOT: folder })
  fs.writeFileSync(path.join(folder, 'campaign.json'), JSON.stringify(document))
  await peer.run('pearmut', ['add', 'campaign.json'])
  const url = `http://127.0.0.1:${port}`
  // `pearmut run` starts the same server, but on every network interface.
  const stop = await peer.serve(
    'uvicorn',
    ['pearmut.app:app', '--host', '127.0.0.1', '--port', String(port), '--no-access-log'],
    url,
  )
  return {
    name: `Pearmut ${await peer.version('pearmut')}`,
    raters: await Promise.all(document.info.users.map((user) => rater(url, user))),
    async stored() {
      const lines = fs.readFileSync(path.join(folder, 'data/annotations/benchmark.jsonl'), 'utf8').trim().split('\n')
      const answers = new Map<string, number>()
      for (const id of lines.map((line): string => JSON.parse(line).item[0].item_id))
        answers.set(id, (answers.get(id) ?? 0) + 1)
      return {
        answers: lines.length,
        overfull: [...answers.values()].filter((count) => count > RATERS_PER_ITEM).length,
      }
    },
    stop: () => stop().then(() => fs.rmSync(folder, { recursive: true })),
  }
}
