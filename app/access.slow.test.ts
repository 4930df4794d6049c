import { unzipSync } from 'fflate'
import { encode } from 'next-auth/jwt'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { exportNames } from '@/lib/reports/export-names'
import { protocolDesign } from '@/lib/studies/protocols/list'
import { startServer } from '@/scripts/dev/testing/server'
import { inputSchema, takesJsonBody } from './api/_http/input-schema'
import { endpoints } from './api/v1/_endpoints/list'
import { views } from './projects/[projectId]/_results/view'
import { bearer, Client, password } from './testing/client'
import { plantIdentities, secrets } from './testing/plant-identities'
import { fillIn, populate, routesOf } from './testing/populate'

let server, world, visitor, rater, outsider, viewer, outsiderProjectId

beforeAll(async () => {
  server = await startServer({ database: process.env.TEST_DATABASE_URL ? 'postgres' : 'embedded' })
  world = await populate(server)
  visitor = new Client(server.url)
  rater = new Client(server.url, bearer(world.raterToken))
  const invite = async (projectId, email, role) =>
    visitor.signUp((await world.owner.api('POST', `/projects/${projectId}/invitations`, { email, role })).link, email)
  outsiderProjectId = (await world.owner.api('POST', '/projects', { name: 'Another project' })).id
  outsider = await invite(outsiderProjectId, 'outsider@example.org', 'owner')
  viewer = await invite(world.ids.projectId, 'viewer@example.org', 'viewer')
})
afterAll(() => server?.stop())

/** Sends a valid request, so that a refusal can only be for who asks. */
function call(client, endpoint, ids = world.ids, headers = {}) {
  const valid = {
    ...world.ids,
    ...{
      name: 'name',
      names: ['name'],
      email: 'new@example.org',
      role: 'owner',
      reason: 'reason',
      confirm: 'R1',
      enabled: true,
      sources: 1,
      after: 1,
      lowerIsBetter: true,
    },
    ...{
      status: 'paused',
      criterion: endpoint.path.includes('/ratings/') ? 'fluency' : 'relevancy',
      systems: [{ generator: 'copy' }],
      design: protocolDesign('blank', 'en'),
    },
    ...{ currency: 'GBP', reward: 100, number: 1 },
    ...{ key: 'key', participant: 'participant' },
    ...{ threshold: 30, labelIds: ['id'], as: 'practice', draftId: world.draftId, answer: [1] },
  }
  const fields = Object.fromEntries((inputSchema(endpoint).required ?? []).map((name) => [name, valid[name]]))
  if (endpoint.path.endsWith('/score')) fields.metrics = ['self-bleu']
  const address = `/api/v1${fillIn(endpoint.path, ids)}`
  if (takesJsonBody(endpoint)) return client.fetch(endpoint.method, address, fields, headers)
  return client.fetch(
    endpoint.method,
    `${address}?${new URLSearchParams(fields)}`,
    endpoint.upload ? 'item,rater,score,text\n1,a,1,t' : undefined,
    headers,
  )
}

/** The routes that answer with another status than those allowed. */
async function others(allowed, routes, request) {
  expect(routes.length).toBeGreaterThan(0)
  const found = []
  for (const route of routes) {
    const response = await request(route)
    const body = await response.text()
    if (!allowed.includes(response.status))
      found.push(`${route.method ?? ''} ${route.path ?? route}: ${response.status} ${body.slice(0, 150)}`)
  }
  return found
}

const ofUsers = endpoints.filter(({ access }) => access === 'user')
const ofProject = ofUsers.filter(({ path }) => path.includes('{projectId}'))
const named = (routes) => routes.map(({ method, path }) => `${method} ${path}`).sort()

describe('the API', () => {
  test('has no handlers, and no public endpoints, besides these', () => {
    expect(routesOf('route.ts')).toEqual([
      '/api/auth/{...nextauth}',
      '/api/health',
      '/api/v1/openapi.json',
      '/api/v1/{...path}',
    ])
    expect(named(endpoints.filter(({ access }) => access === 'public'))).toEqual(['POST /account'])
  })

  test('serves a member’s reading, which shows that the requests of these tests are valid', async () => {
    const reading = ofProject.filter(
      ({ method, path }) => method === 'GET' && !/mining$|suggested-cuts$|ratingSetId.*scatter$/.test(path),
    )
    expect(await others([200], reading, (endpoint) => call(world.owner, endpoint))).toEqual([])
  })

  test('refuses signed-out visitors and raters everywhere', async () => {
    expect(
      await others(
        [401],
        endpoints.filter(({ access }) => access !== 'public'),
        (endpoint) => call(visitor, endpoint),
      ),
    ).toEqual([])
    expect(await others([401], ofUsers, (endpoint) => call(rater, endpoint))).toEqual([])
    expect(
      await others([401], ofUsers, (endpoint) => call(new Client(server.url, bearer(world.openToken)), endpoint)),
    ).toEqual([])
  })

  test('takes an expert’s link on the adjudicators’ routes alone, and no rater’s link there', async () => {
    const expert = new Client(server.url, bearer(world.adjudicatorToken))
    const ofExperts = endpoints.filter(({ path }) => path.startsWith('/adjudicate'))
    const rest = endpoints.filter((endpoint) => endpoint.access !== 'public' && !ofExperts.includes(endpoint))
    expect(await others([200, 404], ofExperts, (endpoint) => call(expert, endpoint))).toEqual([])
    expect(await others([401], rest, (endpoint) => call(expert, endpoint))).toEqual([])
    expect(await others([401], ofExperts, (endpoint) => call(rater, endpoint))).toEqual([])
  })

  test('refuses a member’s session and API token on the raters’ routes', async () => {
    const { token } = await outsider.api('POST', '/account/tokens', { name: 'script' })
    const ofRaters = endpoints.filter(({ access }) => access === 'rater')
    expect(await others([401], ofRaters, (endpoint) => call(outsider, endpoint, world.ids, bearer(token)))).toEqual([])
  })

  test('refuses the owner of another project, also under that project’s own address', async () => {
    expect(await others([404], ofProject, (endpoint) => call(outsider, endpoint))).toEqual([])
    const nested = ofProject.filter(({ path }) => /\}.*\{/.test(path) && !path.includes('{userId}'))
    expect(
      await others([404], nested, (endpoint) =>
        call(outsider, endpoint, { ...world.ids, projectId: outsiderProjectId }),
      ),
    ).toEqual([])
  })

  test('keeps administration, and other people’s tokens, from an ordinary account', async () => {
    const guarded = ofUsers.filter(
      ({ method, path }) => /^\/admin|\{tokenId\}/.test(path) || (path === '/models' && method !== 'GET'),
    )
    expect(await others([403, 404], guarded, (endpoint) => call(outsider, endpoint))).toEqual([])
  })

  test('lets a viewer change nothing', async () => {
    expect(
      await others(
        [403],
        ofProject.filter(({ method }) => method !== 'GET'),
        (endpoint) => call(viewer, endpoint),
      ),
    ).toEqual([])
  })

  test.each([
    { origin: 'https://elsewhere.example' },
    { 'sec-fetch-site': 'cross-site' },
    { 'sec-fetch-site': 'same-site' },
  ])('refuses every change with %j', async (headers) => {
    expect(
      await others(
        [403],
        endpoints.filter(({ method }) => method !== 'GET'),
        (endpoint) => call(world.owner, endpoint, world.ids, headers),
      ),
    ).toEqual([])
  })
})

describe('the pages', () => {
  const all = routesOf('page.tsx')
  const byLink = all.filter((page) => page.includes('{token}'))
  const signedIn = all.filter((page) => page !== '/sign-in' && !byLink.includes(page))
  const ofAProject = all.filter((page) => page.includes('{projectId}'))

  test('send signed-out visitors and raters to sign in', async () => {
    for (const client of [visitor, rater])
      expect(await others([307], signedIn, (page) => client.fetch('GET', fillIn(page, world.ids)))).toEqual([])
  })

  test('do not exist for the owner of another project', async () => {
    expect(
      await others([404], [...ofAProject, '/admin'], (page) => outsider.fetch('GET', fillIn(page, world.ids))),
    ).toEqual([])
    const nested = ofAProject.filter((page) => /\}.*\{/.test(page))
    expect(
      await others([404], nested, (page) =>
        outsider.fetch('GET', fillIn(page, { ...world.ids, projectId: outsiderProjectId })),
      ),
    ).toEqual([])
  })

  test('show nothing of a project for a wrong link, or to an outsider who asks as the router does', async () => {
    const contents = /Example project|Example texts|simulated ratings|town library/
    expect(
      await (await world.owner.fetch('GET', `/projects/${world.ids.projectId}?_rsc`, undefined, { rsc: '1' })).text(),
    ).toMatch(contents)
    for (const page of [...ofAProject, ...byLink]) {
      const response = await outsider.fetch(
        'GET',
        `${fillIn(page, { ...world.ids, token: 'wrong' })}?_rsc`,
        undefined,
        { rsc: '1' },
      )
      expect(await response.text(), page).not.toMatch(contents)
    }
  })
})

describe('raters’ identities', () => {
  let ids
  beforeAll(async () => {
    ids = { ...world.ids, ...(await plantIdentities(world)) }
  })

  /** Headers and body, with a bundle or a workbook unzipped. */
  async function contentOf(response) {
    const body = Buffer.from(await response.arrayBuffer())
    const files = body.subarray(0, 2).toString() === 'PK' ? Object.values(unzipSync(body)) : [body]
    return [...response.headers, ...files.map((file) => Buffer.from(file))].join('\n')
  }

  /** What every reading route and every page gives this person, by address. */
  async function readEverything(client, files) {
    const read = new Map()
    const keep = async (name, response) => {
      expect(response.status, name).toBeLessThan(500)
      read.set(name, await contentOf(response))
    }
    // A model's size would be asked of the hub.
    for (const endpoint of ofUsers.filter(({ method, path }) => method === 'GET' && path !== '/models/size')) {
      if (!endpoint.path.endsWith('{file}')) await keep(endpoint.path, await call(client, endpoint, ids))
      else
        for (const file of files) {
          const address = `/api/v1${fillIn(endpoint.path, { ...ids, file })}?resamples=0`
          await keep(endpoint.path.replace('{file}', file), await client.fetch('GET', address))
        }
    }
    for (const page of routesOf('page.tsx').filter((page) => !page.includes('{token}'))) {
      const queries = /results$|ratingSetId}$/.test(page) ? Object.keys(views).map((view) => `?view=${view}`) : ['']
      for (const query of queries) await keep(page + query, await client.fetch('GET', fillIn(page, ids) + query))
    }
    return read
  }
  const holding = (read, pattern) => [...read.keys()].filter((name) => pattern.test(read.get(name)))

  test('are in what an owner reads, which shows that the search finds them, but not in exports or the log', async () => {
    const read = await readEverything(world.owner, ['bundle.zip', 'ratings.csv'])
    for (const [kind, pattern] of Object.entries(secrets)) {
      const places = holding(read, pattern)
      expect(places, kind).not.toEqual([])
      expect(
        places.filter((name) => /exports|audit|settings/.test(name)),
        kind,
      ).toEqual([])
    }
  })

  test('are in nothing that a viewer reads', async () => {
    const read = await readEverything(viewer, exportNames)
    for (const [kind, pattern] of Object.entries(secrets)) expect.soft(holding(read, pattern), kind).toEqual([])
    // The reasons for exclusions do reach the viewer, zipped ones too, with pseudonyms in them.
    expect(holding(read, /R\d+ copied from R\d+/)).toEqual(
      expect.arrayContaining([
        '/projects/{projectId}/audit',
        '/projects/{projectId}/studies/{studyId}/raters',
        '/projects/{projectId}/studies/{studyId}/exports/bundle.zip',
        '/projects/{projectId}/ratings/{ratingSetId}/exports/bundle.zip',
      ]),
    )
  })
})

test.each(['{"name": "a\\u0000"}', '{"name": ', '[]'])('the body %s is refused as invalid', async (body) => {
  expect((await world.owner.fetch('POST', '/api/v1/projects', body)).status).toBe(400)
})

test('signing out ends that session on the server, with its renewed cookies and those of release 1', async () => {
  const { id: userId, email } = await outsider.api('GET', '/account')
  const ofRelease1 = await encode({ token: { key: { userId, version: 0 } }, secret: server.secret })
  for (const session of [
    (await visitor.authForm('callback/credentials', { email, password })).client,
    new Client(server.url, { cookie: `next-auth.session-token=${ofRelease1}` }),
  ]) {
    const renew = async () => visitor.after(await session.fetch('GET', '/api/auth/session'))
    const renewed = await renew()
    for (const copy of [session, renewed]) await copy.api('GET', '/account')
    await renewed.authForm('signout', {})
    for (const copy of [session, renewed, await renew()]) {
      await expect(copy.api('GET', '/account')).rejects.toThrow('401')
      expect((await copy.fetch('GET', '/account')).status).toBe(307)
    }
  }
  expect(await outsider.api('GET', '/account')).toMatchObject({ email })
})

test('removing a member ends their session’s access at once', async () => {
  const project = `/projects/${world.ids.projectId}`
  await viewer.api('GET', project)
  await world.owner.api('DELETE', `${project}/members/${(await viewer.api('GET', '/account')).id}`)
  await expect(viewer.api('GET', project)).rejects.toThrow('404')
})
