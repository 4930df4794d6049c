import { seededRandom } from '@/core/random'
import type { AddedRater } from '@/lib/annotation/add-raters'
import { callJson } from '../testing/call-json'
import { Researcher } from '../testing/researcher'
import { waitFor, type TestServer } from '../testing/server'
import { pairsFile, ratingsFile } from './texts'

// Designs and replies are spelt out as release 1 has them, since today's types may not fit the release at hand.

interface Criterion {
  name: string
  min: number
  max: number
  showsSource: boolean
}

interface Screen {
  id: string
  source: string | null
  outputs: string[]
}

/** The ids and secrets with which a test finds again what `fillServer` stored. */
export interface Stored {
  apiToken: string
  datasetId: string
  studyId: string
  draftId: string
  ratingSetId: string
  /** A rater who left in the middle of `openScreen`. */
  raterToken: string
  openScreen: Screen | undefined
}

const point = (name: string, showsSource: boolean, measures: string) => ({
  name,
  label: name,
  question: `How high is its ${name}?`,
  min: 1,
  max: 5,
  labels: { 1: 'Lowest', 2: 'Low', 3: 'Middling', 4: 'High', 5: 'Highest' },
  showsSource,
  measures,
})

const design = {
  name: 'Simulated ratings of invented reports',
  criteria: [
    point('relevancy', true, 'meaning'),
    { ...point('diversity', true, 'diversity'), min: 0, max: 100, labels: { 0: 'A copy', 100: 'All new' } },
    point('coherence', false, 'coherence'),
  ],
  seed: 7,
  leaseMinutes: 1,
  consent: 'These ratings are **simulated**.',
  questionnaire: [{ question: 'Your first language?', options: ['English', 'Another'] }],
  practice: [
    {
      output: 'However, it. The they were closed.',
      expect: [{ criterion: 'coherence', min: 1, max: 2 }],
      feedback: 'Nothing here fits together.',
    },
    {
      source: 'The shop is shut.',
      output: 'The shop is shut.',
      others: ['The store is closed.'],
      expect: [{ criterion: 'diversity', min: 0, max: 20 }],
    },
  ],
  checkEvery: 4,
  checks: [
    { output: 'Please give this text the lowest rating.', expect: [{ criterion: 'coherence', min: 1, max: 1 }] },
  ],
  repeatEvery: 5,
  recruitment: { completionCode: 'SIMULATED' },
}

/** Answers any study's screens at random. */
export async function openRaterLink(url: string, token: string, seed: number) {
  const call = <Reply>(path: string, body?: object) =>
    callJson<Reply>(`${url}/api/v1/rate${path}`, { authorization: `Bearer ${token}` }, body)
  const random = seededRandom('release', seed)
  const briefing = await call<{ criteria: Criterion[] }>('')
  const scores = ({ source }: Screen) =>
    Object.fromEntries(
      briefing.criteria
        .filter(({ showsSource }) => showsSource === (source !== null))
        .map(({ name, min, max }) => [name, min + Math.floor(random() * (max - min + 1))]),
    )
  return {
    call,
    /** Gives the next screen, if there is one. */
    async answer(screen: Screen, more: object = {}): Promise<Screen | undefined> {
      const body = { key: String(random()), answers: screen.outputs.map(() => scores(screen)), activeMs: 9000, ...more }
      return (await call<{ next: { screen?: Screen } }>(`/screens/${screen.id}`, body)).next.screen
    },
  }
}

/**
 * Rates up to `most` screens, and gives the one left open. The fourth gets a comment and then a correction, and the
 * first rater skips one.
 */
async function rate(url: string, token: string, seed: number, most = Infinity): Promise<Screen | undefined> {
  const { call, answer } = await openRaterLink(url, token, seed)
  let { screen } = await call<{ screen?: Screen }>('/begin', { consent: true, questionnaire: ['English'] })
  for (let count = 1; screen && count <= most; count++) {
    if (count === 4) {
      await answer(screen, { comment: 'A simulated remark, with “quotes”.' })
      screen = await answer(screen, { corrects: true })
    } else {
      screen = await answer(screen, seed === 0 && count === 7 ? { answers: undefined, skipReason: 'Unclear' } : {})
    }
  }
  return screen
}

/** Stores a little of everything in a new server, through its API alone. */
export async function fillServer(server: TestServer): Promise<Stored> {
  const researcher = await Researcher.setUp(server)
  const { projectUrl, headers } = researcher
  const create = async (path: string, body: unknown) => (await researcher.call<{ id: string }>(path, body)).id

  const datasetId = await create('/datasets?file=reports.jsonl', pairsFile)
  const ratingSetId = await create('/ratings?file=simulated.jsonl', ratingsFile)
  await waitFor('the scores', async () => {
    const { items } = await researcher.call<{ items: { status: string }[] }>('/batches')
    return items.every(({ status }) => status === 'done')
  })
  const draftId = await create('/studies', { datasetId, protocol: 'sentence', design: { language: 'de' } })
  const studyId = await create('/studies', { datasetId, protocol: 'document', design })
  const study = `/studies/${studyId}`
  await researcher.call(`${study}/launch`, {})

  const names = ['whole', 'excluded', 'whole again', 'halfway'].map((name) => `Simulated rater, ${name}`)
  const { items } = await researcher.call<{ items: AddedRater[] }>(`${study}/raters`, { names })
  const tokens = items.map(({ link }) => link?.split('/').at(-1) ?? '')
  await rate(server.url, tokens[0], 0)
  await rate(server.url, tokens[1], 1)
  const excluded = await fetch(`${projectUrl}${study}/raters/${items[1].id}/exclusion`, {
    method: 'PUT',
    headers: { ...headers, 'content-type': 'application/json' },
    body: JSON.stringify({ reason: 'Failed the checks' }),
  })
  if (!excluded.ok) throw new Error(await excluded.text())
  await rate(server.url, tokens[2], 2)
  const openScreen = await rate(server.url, tokens[3], 3, 9)

  const { token } = await callJson<{ token: string }>(`${server.url}/api/v1/account/tokens`, headers, { name: 'Test' })
  return { apiToken: token, datasetId, studyId, draftId, ratingSetId, raterToken: tokens[3], openScreen }
}
