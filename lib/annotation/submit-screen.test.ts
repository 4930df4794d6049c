import { expect, test, vi } from 'vitest'
import { useTestDatabase } from '@/scripts/dev/testing/database'
import * as client from '../db/client'
import { getProgress } from './get-progress'
import { listRemarks } from './list-remarks'
import { getOwnProgress } from './recent-screens'
import { setStudyStatus } from './set-study-status'
import { submitScreen } from './submit-screen'
import { expireLeases, rows, scoresOf, setUpStudy } from './testing/set-up-study'

useTestDatabase()
const { db } = client

test('a screen that a rater opens and leaves returns to the pool when the lease ends', async () => {
  const study = await setUpStudy(rows(1, 1), 'blank', { ratersPerItem: 1 })
  const [a, b] = [await study.rater('a'), await study.rater('b')]
  const screen = await a.screen()
  expect(await a.screen()).toEqual(screen)
  expect((await b.next()).state).toBe('waiting')
  await expireLeases(study)
  expect((await b.screen()).outputs).toEqual(screen.outputs)
  expect((await a.next()).state).toBe('waiting')
})

test('a late answer takes a free seat', async () => {
  const study = await setUpStudy(rows(1, 1), 'blank', { ratersPerItem: 1 })
  const late = await study.rater('late')
  const screen = await late.screen()
  await expireLeases(study)
  await late.answer(screen, 2)
  expect(scoresOf(await study.counted())).toEqual([2])
})

test('a late answer without a seat is kept as surplus, and counts once the seat comes free', async () => {
  const study = await setUpStudy(rows(1, 1), 'blank', { ratersPerItem: 1 })
  const [late, other] = [await study.rater('late'), await study.rater('other')]
  const screen = await late.screen()
  await expireLeases(study)
  const taken = await other.screen()
  await late.answer(screen, 2)
  expect(scoresOf(await study.counted())).toEqual([])
  expect((await getProgress(study.actor, study.key)).surplus).toBe(1)
  await submitScreen(other.token, { screenId: taken.id, key: 'k', skipReason: 'Unreadable' })
  expect(scoresOf(await study.counted())).toEqual([2])
  expect((await listRemarks(study.actor, study.key)).items).toMatchObject([
    { rater: 'R2', skipReason: 'Unreadable', item: 'item-0' },
  ])
})

test('a comment is listed with its source, and with the answers in force in the order shown', async () => {
  const study = await setUpStudy(rows(1, 2), 'blank', { layout: 'side-by-side' })
  const rater = await study.rater('Ada')
  const { id: screenId, source, outputs } = await rater.screen()
  await submitScreen(rater.token, { screenId, key: 'a', answers: [{ quality: 1 }, { quality: 1 }], comment: 'Hm' })
  const answers = [{ quality: 2 }, { quality: 5 }]
  await submitScreen(rater.token, { screenId, key: 'b', answers, comment: 'B is better', corrects: true })
  expect((await listRemarks(study.actor, study.key)).items).toMatchObject([
    { source, sourceShown: true, outputs: outputs.map((text, at) => ({ text, answers: answers[at] })) },
  ])
})

test('a five-output screen whose third write fails saves nothing, and can be sent again', async () => {
  const study = await setUpStudy(rows(1, 5), 'blank', { layout: 'side-by-side' })
  const { token, screen: getScreen } = await study.rater('a')
  const submission = {
    screenId: (await getScreen()).id,
    key: 'k',
    answers: [5, 4, 1, 4, 5].map((quality) => ({ quality })),
  }
  await db().$executeRaw`ALTER TABLE "Rating" ADD CONSTRAINT broken CHECK (score <> 1) NOT VALID`
  await expect(submitScreen(token, submission)).rejects.toThrow()
  await db().$executeRaw`ALTER TABLE "Rating" DROP CONSTRAINT broken`
  expect(await db().submission.count({ where: { assignmentId: submission.screenId } })).toBe(0)
  expect(scoresOf(await study.counted())).toEqual([])
  await submitScreen(token, submission)
  expect(scoresOf(await study.counted())).toHaveLength(5)
})

test('each answer goes to the text that stood in its place', async () => {
  const study = await setUpStudy(rows(4, 5), 'blank', { layout: 'side-by-side' })
  const rater = await study.rater('a')
  const variant = (text) => Number(/v(\d)/.exec(text)[1]) + 1
  const orders = new Set()
  for (let step = await rater.next(); step.state === 'screen';) {
    const { id, outputs } = step.screen
    orders.add(outputs.map(variant).join())
    step = (
      await submitScreen(rater.token, {
        screenId: id,
        key: id,
        answers: outputs.map((text) => ({ quality: variant(text) })),
      })
    ).next
  }
  expect(orders.size).toBeGreaterThan(1)
  const units = await study.counted()
  expect(scoresOf(units)).toEqual(units.map(({ output }) => variant(output)))
})

test.each([
  [[{ quality: 6 }], /from 1 to 5/],
  [[{}], /from 1 to 5/],
  [[{ quality: 2.5 }], /Quality needs a whole number from 1 to 5/],
  [[{ quality: true }], /Answer 1, quality: Give a number/],
  [[{ quality: 3, other: 3 }], /does not ask/],
  [[{ quality: 3 }, { quality: 3 }], /has 1 texts/],
])('answers %j are refused', async (answers, message) => {
  const rater = await (await setUpStudy(rows(1, 1), 'blank')).rater('a')
  await expect(submitScreen(rater.token, { screenId: (await rater.screen()).id, key: 'k', answers })).rejects.toThrow(
    message,
  )
})

test('one rater can neither answer nor learn of another’s screen', async () => {
  const study = await setUpStudy(rows(1, 1), 'blank')
  const [a, b] = [await study.rater('a'), await study.rater('b')]
  const screen = await a.screen()
  await a.answer(screen, 5)
  await expect(b.answer(screen)).rejects.toMatchObject({ code: 'not-found' })
  expect(await b.next()).toEqual({
    state: 'screen',
    done: 0,
    screen: { ...screen, id: expect.not.stringMatching(screen.id) },
  })
})

test('a correction is a new revision, which a delayed copy of the first request does not undo', async () => {
  const study = await setUpStudy(rows(8, 1), 'blank')
  const rater = await study.rater('a')
  const screen = await rater.screen()
  await rater.answer(screen, 2, 'first')
  await rater.correct(screen, 4)
  expect(await rater.answer(screen, 2, 'first')).toMatchObject({ done: 1 })
  expect(scoresOf(await study.counted())).toEqual([4])
  expect(await db().rating.count({ where: { assignmentId: screen.id } })).toBe(2)
  expect((await getOwnProgress(rater.token)).recent).toMatchObject([{ answers: [{ quality: 4 }] }])

  await rater.rateAll()
  await expect(rater.correct(screen, 5)).rejects.toMatchObject({ code: 'conflict' })
})

test('a paused study counts the answers that still arrive; a closed one keeps them until it is reopened', async () => {
  const study = await setUpStudy(rows(2, 1), 'blank')
  const [a, b] = [await study.rater('a'), await study.rater('b')]
  const [first, second] = [await a.screen(), await b.screen()]
  const set = (status) => setStudyStatus(study.actor, { ...study.key, status })
  await set('paused')
  expect((await a.answer(first, 1)).state).toBe('paused')
  await set('closed')
  expect((await b.answer(second, 2)).state).toBe('closed')
  expect(scoresOf(await study.counted())).toEqual([1])
  await set('running')
  expect(scoresOf(await study.counted()).sort()).toEqual([1, 2])
})

test('an answer that waited in another browser does not replace a newer one', async () => {
  const study = await setUpStudy(rows(2, 1), 'blank')
  const rater = await study.rater('a')
  const screen = await rater.screen()
  await rater.answer(screen, 4, 'phone')
  await expect(rater.answer(screen, 2, 'laptop')).rejects.toMatchObject({ code: 'conflict' })
  expect(await rater.answer(screen, 4, 'tablet')).toMatchObject({ done: 1 })
  expect(await db().rating.findMany({ where: { assignmentId: screen.id } })).toMatchObject([{ score: 4 }])
})

test('a surplus answer gets the seat of someone who walked away, though nobody else asks for it', async () => {
  const study = await setUpStudy(rows(1, 1), 'blank', { ratersPerItem: 1 })
  const late = await study.rater('late')
  const screen = await late.screen()
  await expireLeases(study)
  await (await study.rater('leaver')).screen()
  await late.answer(screen, 2)
  await expireLeases(study)
  expect(await getProgress(study.actor, study.key)).toMatchObject({ surplus: 0, parts: [{ complete: 1 }] })
})

test('refuses oversized answers before any transaction', async () => {
  const { token } = await (await setUpStudy(rows(1, 1), 'blank')).rater('Someone')
  const transaction = vi.spyOn(client, 'transaction')
  const answers = Array(2_000_000).fill(0)
  await expect(submitScreen(token, { screenId: 'a', key: 'b', answers })).rejects.toMatchObject({
    code: 'invalid',
    message: 'Answers: Give at most 2,000 entries.',
  })
  expect(transaction).not.toHaveBeenCalled()
  transaction.mockRestore()
})
