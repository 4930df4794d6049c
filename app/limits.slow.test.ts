import { afterAll, beforeAll, expect, test } from 'vitest'
import { Researcher } from '@/scripts/dev/testing/researcher'
import { startServer, waitFor, type TestServer } from '@/scripts/dev/testing/server'

let server: TestServer
let researcher: Researcher
beforeAll(async () => {
  server = await startServer({ database: 'postgres', args: ['--no-worker'] })
  researcher = await Researcher.setUp(server)
})
afterAll(() => server?.stop())

test('signing in refuses a body of over 4 MB', async () => {
  const request = { method: 'POST', body: new URLSearchParams({ email: 'x'.repeat(4_200_000) }) }
  expect((await fetch(`${server.url}/api/auth/callback/credentials`, request)).status).toBe(413)
})

test('analyses stop when the requests for them are dropped, from a page, an export or the API', async () => {
  const { projectUrl, headers } = researcher
  // Simulated, and so many that 10,000 resamples would outlast this test.
  const rows = Array.from(
    { length: 20_000 },
    (_, at) => `${at % 200},A,r${Math.floor(at / 200)},q,${1 + ((at % 7) % 5)}`,
  )
  const body = ['item,system,rater,criterion,score', ...rows].join('\n')
  const { id } = await (await fetch(`${projectUrl}/ratings?scale=1..5`, { method: 'POST', headers, body })).json()
  const api = `${projectUrl}/ratings/${id}`

  const dropping = new AbortController()
  const slow = [api.replace('/api/v1', ''), `${api}/results`, `${api}/exports/results.json`].map((url, seed) =>
    fetch(`${url}?resamples=10000&seed=${seed}`, { headers, signal: dropping.signal })
      .then((response) => response.text())
      .catch(() => 'dropped'),
  )
  // A short request that gets no answer shows that they are running.
  const short = (signal?: AbortSignal) => fetch(`${api}/results/texts`, { headers, signal })
  await waitFor('the analyses to start', () =>
    short(AbortSignal.timeout(3000)).then(
      () => false,
      () => true,
    ),
  )
  dropping.abort()
  expect(await Promise.all(slow)).toEqual(['dropped', 'dropped', 'dropped'])
  expect((await short()).status).toBe(200)
})
