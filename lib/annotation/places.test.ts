import { readFile } from 'node:fs/promises'
import { afterEach, expect, test, vi } from 'vitest'
import { useTestDatabase } from '@/scripts/dev/testing/database'
import { db } from '../db/client'
import { getStudy } from '../studies/get-study'
import { beginRating } from './begin-rating'
import { excludeRater } from './exclude-rater'
import { getProgress } from './get-progress'
import { listRaters } from './list-raters'
import { claimScreen, stopWaiting } from './next-step'
import { getOpenLink, joinStudy, setOpenLink } from './open-link'
import { setStudyStatus } from './set-study-status'
import { submitScreen } from './submit-screen'
import { rows, scoresOf, setUpStudy } from './testing/set-up-study'

useTestDatabase()
afterEach(() => vi.useRealTimers())

const codes = { completionCode: 'DONE', screenedOutCode: 'OUT', turnedAwayCode: 'FULL' }

function wait(minutes) {
  const now = Date.now() + minutes * 60_000
  vi.useFakeTimers({ toFake: ['Date'], now })
}

async function setUpCrowd(sources, design, protocol = 'blank') {
  const study = await setUpStudy(rows(sources, design.rounds ? 2 : 1), protocol, { ratersPerItem: 1, ...design })
  const { actor, key } = study
  const link = (await setOpenLink(actor, { ...key, enabled: true })).link.split('/').at(-1)
  async function join(participant) {
    const { token } = await joinStudy(link, { participant })
    const send = async ({ screen }, fields) =>
      (await submitScreen(token, { screenId: screen.id, key: 'k', ...fields })).next
    const answer = (step, score = 3) =>
      send(step, {
        answers: step.screen.outputs.map(() => Object.fromEntries(step.screen.criteria.map((name) => [name, score]))),
      })
    async function rate(screens = Infinity) {
      let step = await beginRating(token, { consent: true })
      for (; screens > 0 && step.state === 'screen'; screens--) step = await answer(step)
      return step
    }
    return { token, rate, answer, skip: (step) => send(step, { skipReason: 'No' }), next: () => claimScreen(token) }
  }
  const table = async () => (await listRaters(actor, { ...key, limit: 1000 })).items
  const outcomes = async () => Object.fromEntries((await table()).map(({ label, outcome }) => [label, outcome]))
  return { ...study, join, table, outcomes, progress: () => getProgress(actor, key) }
}

test.each([
  ['the design names', { places: 7 }, 7],
  ['the work needs', {}, 10],
])('a crowd that joins at once gets the places that %s, and no more', async (_, recruitment, places) => {
  const crowd = await setUpCrowd(40, { quota: 4, recruitment })
  // Admission is put off while a study is paused, so that these requests race without the queue of joins.
  await setStudyStatus(crowd.actor, { ...crowd.key, status: 'paused' })
  const people = await Promise.all(Array.from({ length: 40 }, (_, person) => crowd.join(`p${person}`)))
  await setStudyStatus(crowd.actor, { ...crowd.key, status: 'running' })
  const steps = await Promise.all(people.map(({ next }) => next()))
  expect(steps.filter(({ state }) => state === 'welcome')).toHaveLength(places)
  expect((await crowd.progress()).outcomes).toMatchObject({ working: places, 'turned-away': 40 - places })
})

test('someone without a place hears so before consent, and nothing of theirs is stored', async () => {
  const crowd = await setUpCrowd(2, {
    quota: 2,
    consent: 'Yes?',
    questionnaire: [{ question: 'Age?' }],
    recruitment: codes,
  })
  await crowd.join('first')
  const late = await crowd.join('late')
  const page = { state: 'full', done: 0, ending: 'full', completion: { code: 'FULL', url: '' } }
  expect(await late.next()).toEqual(page)
  expect(await beginRating(late.token, { consent: true, questionnaire: ['30'] })).toEqual(page)
  expect((await crowd.table())[1]).toMatchObject({ outcome: 'turned-away', startedAt: null, questionnaire: null })
  // They have handed in that code, so a place that comes free is not theirs.
  wait(31)
  expect(await (await crowd.join('late')).next()).toEqual(page)
})

test('without a code for being turned away, they may ask again by the open link', async () => {
  const crowd = await setUpCrowd(2, { quota: 2 })
  const first = await crowd.join('first')
  expect((await (await crowd.join('late')).next()).state).toBe('full')
  expect(await stopWaiting(first.token, { decline: true })).toMatchObject({ ending: 'declined' })
  expect((await (await crowd.join('late')).next()).state).toBe('welcome')
  expect(await crowd.outcomes()).toEqual({ first: 'left', late: 'working' })
})

test('a dropout’s place comes free, and progress stops counting on them', async () => {
  const crowd = await setUpCrowd(8, { quota: 4, recruitment: { places: 2, completionCode: 'DONE' } })
  await (await crowd.join('steady')).rate()
  const dropout = await crowd.join('dropout')
  const open = await dropout.rate(1)
  expect(await crowd.progress()).toMatchObject({
    available: 1,
    toRecruit: 0,
    shortfalls: [],
    places: { taken: 2, most: 2 },
  })
  wait(31)
  expect(await crowd.progress()).toMatchObject({ available: 0, toRecruit: 1, places: { taken: 1 } })
  const newcomer = await crowd.join('newcomer')
  // The answer that was on their screen is kept, and they can hand in what they did.
  expect(await dropout.answer(open)).toMatchObject({ ending: 'place-lost', done: 2, completion: { code: 'DONE' } })
  expect(await newcomer.rate()).toMatchObject({ ending: 'completed', done: 2 })
  expect(await crowd.outcomes()).toEqual({ steady: 'completed', dropout: 'left', newcomer: 'completed' })
  expect(scoresOf(await crowd.counted())).toHaveLength(8)
})

test('someone who was away goes on if their place is still free', async () => {
  const crowd = await setUpCrowd(4, { quota: 4, recruitment: { places: 1 } })
  await (await crowd.join('away')).rate(1)
  wait(31)
  expect(await crowd.outcomes()).toEqual({ away: 'left' })
  expect(await (await crowd.join('away')).rate()).toMatchObject({ ending: 'completed', done: 4 })
})

test('more places than the work needs are given only while each has half a quota', async () => {
  const crowd = await setUpCrowd(12, { quota: 4, recruitment: { places: 50 } })
  for (let person = 0; person < 10; person++) await crowd.join(`p${person}`)
  expect((await crowd.progress()).outcomes).toMatchObject({ working: 6, 'turned-away': 4 })
})

test('a screen gets its different raters even if one quota would cover all seats', async () => {
  const crowd = await setUpCrowd(2, { quota: 20, ratersPerItem: 3 })
  expect((await crowd.progress()).toRecruit).toBe(3)
  for (let person = 0; person < 5; person++) await crowd.join(`p${person}`)
  expect(await crowd.progress()).toMatchObject({ toRecruit: 0, outcomes: { working: 3, 'turned-away': 2 } })
})

test('places can be raised after the launch, and progress says when they must be', async () => {
  const crowd = await setUpCrowd(4, { quota: 2, recruitment: { places: 1 } })
  await (await crowd.join('first')).rate()
  expect((await crowd.progress()).shortfalls.at(-1)).toContain('raise its places to 2')
  const before = await getStudy(crowd.actor, crowd.key)
  await setOpenLink(crowd.actor, { ...crowd.key, enabled: true, places: 2 })
  expect(await (await crowd.join('second')).rate()).toMatchObject({ ending: 'completed' })
  expect(await getStudy(crowd.actor, crowd.key)).toEqual(before)
})

test('a paid rater takes over from someone who has fallen silent, rather than wait for their lease', async () => {
  const crowd = await setUpCrowd(3, { quota: 2, recruitment: codes })
  const [silent, eager] = [await crowd.join('silent'), await crowd.join('eager')]
  await silent.rate(1)
  expect(await eager.rate()).toEqual({ state: 'waiting', done: 1 })
  wait(6)
  expect(await eager.rate()).toMatchObject({ ending: 'completed', done: 2 })
  expect(scoresOf(await crowd.counted())).toHaveLength(3)
})

test('closing the link keeps its address, turns newcomers away, and lets the others finish', async () => {
  const crowd = await setUpCrowd(8, { quota: 2, recruitment: codes })
  const { actor, key } = crowd
  const { link } = await getOpenLink(actor, key)
  await (await crowd.join('halfway')).rate(1)
  expect(await setOpenLink(actor, { ...key, enabled: false })).toMatchObject({
    link: null,
    address: link,
    state: 'closed',
  })
  expect(await (await crowd.join('new')).next()).toMatchObject({ ending: 'link-closed', completion: { code: 'FULL' } })
  expect(await (await crowd.join('halfway')).rate()).toMatchObject({ completion: { code: 'DONE' } })
  expect((await setOpenLink(actor, { ...key, enabled: true })).link).toBe(link)
  expect((await setOpenLink(actor, { ...key, enabled: true, renew: true })).link).not.toBe(link)
  await expect(crowd.join('halfway')).rejects.toMatchObject({ code: 'unauthenticated' })
})

test('a link from another secret is called open while it admits people, and can be closed', async () => {
  const crowd = await setUpCrowd(2, {})
  await db().study.update({ where: { id: crowd.key.studyId }, data: { openLinkNonce: 'of another secret' } })
  expect(await getOpenLink(crowd.actor, crowd.key)).toMatchObject({ address: null, state: 'open' })
  await setOpenLink(crowd.actor, { ...crowd.key, enabled: false })
  expect((await (await crowd.join('new')).next()).ending).toBe('link-closed')
})

test('closing the study completes those who have rated, and turns the others away', async () => {
  const crowd = await setUpCrowd(8, { quota: 4, recruitment: codes })
  const [rated, reading] = [await crowd.join('rated'), await crowd.join('reading')]
  await rated.rate(1)
  await setStudyStatus(crowd.actor, { ...crowd.key, status: 'closed' })
  expect(await rated.next()).toMatchObject({ state: 'closed', completion: { code: 'DONE' } })
  expect(await reading.next()).toMatchObject({ state: 'closed', completion: { code: 'FULL' } })
  expect(await crowd.outcomes()).toEqual({ rated: 'completed', reading: 'turned-away' })
})

test('skipping everything and being excluded both screen someone out', async () => {
  const crowd = await setUpCrowd(1, { recruitment: codes })
  const skipper = await crowd.join('skipper')
  expect(await skipper.skip(await skipper.rate(0))).toMatchObject({
    ending: 'skipped-all',
    completion: { code: 'OUT' },
  })
  const careless = await crowd.join('careless')
  await excludeRater(crowd.actor, { ...crowd.key, participationId: (await crowd.table())[1].id, reason: 'A bot' })
  expect(await careless.next()).toMatchObject({ state: 'excluded', completion: { code: 'OUT' } })
  expect(await crowd.outcomes()).toEqual({ skipper: 'screened-out', careless: 'screened-out' })
})

test('with rounds, people are let in for the open round, and wait if they come between two', async () => {
  const crowd = await setUpCrowd(10, { quota: 10, rounds: { count: 2, criterion: 'quality' } })
  const first = await crowd.join('first')
  expect((await (await crowd.join('early')).next()).state).toBe('full')
  expect(await first.rate()).toMatchObject({ ending: 'completed', done: 10 })
  expect(await (await crowd.join('between')).next()).toEqual({ state: 'waiting', done: 0 })
  expect((await crowd.outcomes()).between).toBe('invited')
})

test('colleagues have outcomes too, and count as capacity over a weekend', async () => {
  const study = await setUpStudy(rows(2, 1), 'blank', { ratersPerItem: 2 })
  await (await study.rater('done')).rateAll()
  const slow = await study.rater('slow')
  await slow.answer(await slow.screen())
  const outcomes = async () => (await listRaters(study.actor, study.key)).items.map(({ outcome }) => outcome)
  expect(await outcomes()).toEqual(['completed', 'working'])
  wait(3 * 24 * 60)
  expect(await outcomes()).toEqual(['completed', 'left'])
  expect((await getProgress(study.actor, study.key)).toRecruit).toBe(0)
  wait(5 * 24 * 60)
  expect((await getProgress(study.actor, study.key)).toRecruit).toBe(1)
})

test('the raters of release 1 get their outcomes from what it stored, and keep their single try', async () => {
  const practice = [{ source: 'S.', output: 'O.', expect: [{ criterion: 'quality', min: 3, max: 3 }] }]
  const crowd = await setUpCrowd(8, { quota: 2, practice, practiceToPass: 1 })
  const { studyId } = crowd.key
  await db().$executeRaw`UPDATE "Study" SET plan = NULL WHERE id = ${studyId}`
  await (await crowd.join('paid')).rate()
  await (await crowd.join('dropout')).rate(2)
  const failing = await crowd.join('failing')
  expect((await failing.answer(await failing.rate(0), 1)).state).toBe('not-qualified')
  await crowd.join('latecomer')
  const latecomer = { studyId, rater: { label: 'latecomer' } }
  await db().participation.updateMany({ where: latecomer, data: { startedAt: new Date(), qualified: true } })
  wait(31)
  await (await crowd.join('present')).rate(2)

  await db().participation.updateMany({ where: { studyId }, data: { ending: null, seenAt: null, arrivedAt: null } })
  await db().participation.updateMany({ where: { studyId, qualified: false }, data: { finishedAt: null } })
  const migration = await readFile('prisma/migrations/20261231110733_places_and_outcomes/migration.sql', 'utf8')
  await db().$executeRawUnsafe(migration.slice(migration.indexOf('UPDATE "Participation"')))
  expect(await crowd.outcomes()).toEqual({
    paid: 'completed',
    dropout: 'left',
    failing: 'screened-out',
    latecomer: 'turned-away',
    present: 'working',
  })
})
