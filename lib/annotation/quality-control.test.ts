import { expect, test } from 'vitest'
import { useTestDatabase } from '@/scripts/dev/testing/database'
import { db } from '../db/client'
import { listAudit } from '../projects/list-audit'
import { removeMember } from '../projects/members'
import { addRaters } from './add-raters'
import { beginRating } from './begin-rating'
import { renewLink, revokeLink } from './change-link'
import { deleteRater, eraseRater, withdrawConsent } from './erase-rater'
import { excludeRater, includeRater } from './exclude-rater'
import { exportRaters } from './export-raters'
import { listRaters } from './list-raters'
import { claimScreen, stopWaiting } from './next-step'
import { joinStudy, setOpenLink } from './open-link'
import { getOwnProgress } from './recent-screens'
import { submitScreen } from './submit-screen'
import { rows, scoresOf, setUpStudy } from './testing/set-up-study'

useTestDatabase()

const tokenIn = (link) => link.split('/').at(-1)
const known = (output, min, max) => ({
  source: 'A known source.',
  output,
  expect: [{ criterion: 'quality', min, max }],
  feedback: 'Because.',
})

test('practice comes first, gives feedback, allows a second try, and qualifies', async () => {
  const study = await setUpStudy(rows(1, 1), 'blank', {
    practice: [known('Good.', 4, 5), known('Bad.', 1, 2)],
    practiceToPass: 2,
  })
  const [good, poor] = [await study.rater('good'), await study.rater('poor')]
  const send = (rater, screen, quality) =>
    submitScreen(rater.token, { screenId: screen.id, key: String(quality), answers: [{ quality }] })

  const first = await poor.screen()
  expect(first).toMatchObject({ outputs: ['Good.'], practice: { number: 1, of: 2 } })
  expect((await send(poor, first, 2)).feedback).toEqual({
    passed: false,
    text: 'Because.',
    output: 0,
    verdicts: { quality: 'too-low' },
  })
  expect((await send(poor, first, 5)).feedback.passed).toBe(false)
  const second = await poor.screen()
  expect(second).toMatchObject({ outputs: ['Good.'], practice: { number: 1, of: 2, again: true } })
  // Two right answers are now out of reach, so the second screen is not put.
  expect((await send(poor, second, 3)).next.state).toBe('not-qualified')

  // A skip is no wrong answer, so two tries remain after it.
  await submitScreen(good.token, { screenId: (await good.screen()).id, key: 'k', skipReason: 'Unclear' })
  await send(good, await good.screen(), 1)
  await send(good, await good.screen(), 5)
  await send(good, await good.screen(), 1)
  expect(await good.rateAll(3)).toHaveLength(1)
  expect(scoresOf(await study.counted({ includeExcluded: true }))).toEqual([3])
})

test('checks and repeats look like real screens, count toward the quota, and stay out of the results', async () => {
  const study = await setUpStudy(rows(80, 1), 'sentence', {
    sample: { size: 50 },
    checkEvery: 5,
    repeatEvery: 7,
    quota: 40,
  })
  const seen = await (await study.rater('careless')).rateAll(5)
  expect(seen).toHaveLength(40)
  expect(new Set(seen.map((screen) => Object.keys(screen).join()))).toEqual(new Set(['id,source,outputs,criteria']))
  const [row] = (await listRaters(study.actor, study.key)).items
  expect(row).toMatchObject({
    state: 'finished',
    checks: 8,
    failedChecks: 8,
    sameAnswer: 1,
    selfDistance: 0,
    concerns: ['failed-checks', 'straight-line'],
  })
  expect(row.repeats).toBeGreaterThan(1)
  expect(new Set(seen.map(({ source, outputs }) => source + outputs)).size).toBe(40 - row.repeats)
  expect(scoresOf(await study.counted())).toHaveLength(3 * (40 - row.checks - row.repeats))

  await (await study.rater('strict')).rateAll(2)
  expect((await listRaters(study.actor, study.key)).items[1]).toMatchObject({ checks: 8, failedChecks: 0 })
})

test('an exclusion refills the seats; undoing it restores those that nobody took', async () => {
  const study = await setUpStudy(rows(3, 1), 'blank', { ratersPerItem: 1 })
  const [out, reserve] = [await study.rater('out'), await study.rater('reserve')]
  await out.rateAll(1)
  expect((await reserve.next()).state).toBe('full')
  await excludeRater(study.actor, { ...out.key, reason: 'Too fast' })
  expect((await out.next()).state).toBe('excluded')
  await reserve.answer(await reserve.screen(), 5)
  expect(scoresOf(await study.counted())).toEqual([5])
  expect(scoresOf(await study.counted({ includeExcluded: true })).sort()).toEqual([1, 1, 1, 5])
  await includeRater(study.actor, out.key)
  expect(scoresOf(await study.counted()).sort()).toEqual([1, 1, 5])
})

test('a revoked or replaced link stops at once, and no table holds a token', async () => {
  const study = await setUpStudy(rows(2, 1), 'blank')
  const rater = await study.rater('a')
  const screen = await rater.screen()
  expect(JSON.stringify(await db().participation.findMany())).not.toContain(rater.token)
  await revokeLink(study.actor, rater.key)
  await expect(rater.answer(screen)).rejects.toMatchObject({ code: 'unauthenticated' })
  const { link } = await renewLink(study.actor, rater.key)
  expect(await claimScreen(tokenIn(link))).toMatchObject({ screen })
  await expect(rater.next()).rejects.toMatchObject({ code: 'unauthenticated' })
})

test('a crowd worker needs consent and answers, resumes by id, and gets the code only for work done', async () => {
  const study = await setUpStudy(rows(2, 1), 'blank', {
    ratersPerItem: 1,
    consent: 'We store your ratings.',
    questionnaire: [{ question: 'Native speaker?', options: ['Yes', 'No'] }],
    recruitment: { completionCode: 'C0DE' },
  })
  const open = tokenIn((await setOpenLink(study.actor, { ...study.key, enabled: true })).link)
  const [colleague] = (await addRaters(study.actor, { ...study.key, names: ['p1'] })).items
  const { token } = await joinStudy(open, { participant: 'p1' })
  expect(token).not.toBe(tokenIn(colleague.link))
  await expect(joinStudy(open, { participant: '{{%PROLIFIC_PID%}}' })).rejects.toThrow(/placeholder/)

  expect(await claimScreen(token)).toEqual({ state: 'welcome', done: 0 })
  await expect(beginRating(token, { questionnaire: ['Yes'] })).rejects.toThrow(/consent/)
  await expect(beginRating(token, { consent: true, questionnaire: ['Maybe'] })).rejects.toThrow(/Native speaker/)
  const { screen } = await beginRating(token, { consent: true, questionnaire: ['Yes'] })
  expect(await stopWaiting((await joinStudy(open, { participant: 'p1' })).token)).toMatchObject({ screen })

  const late = (await joinStudy(open, { participant: 'p2' })).token
  await (await study.rater('holder')).screen()
  await beginRating(late, { consent: true, questionnaire: ['No'] })
  expect(await stopWaiting(late)).toEqual({ state: 'full', done: 0, ending: 'full' })

  expect((await submitScreen(token, { screenId: screen.id, key: 'k', answers: [{ quality: 3 }] })).next).toEqual({
    state: 'waiting',
    done: 1,
  })
  expect(await stopWaiting(token)).toMatchObject({ state: 'done', completion: { code: 'C0DE' } })
  expect(await exportRaters(study.actor, study.key)).toMatch(/R2,p1,http\S+,finished,1,.*,Yes/)
})

test('erasing keeps the ratings and nothing personal; withdrawing keeps nothing; both are logged by pseudonym', async () => {
  const study = await setUpStudy(rows(1, 1), 'blank')
  const raters = [
    await study.rater('Personal One'),
    await study.rater('Personal Two'),
    await study.rater('Personal Three'),
  ]
  for (const [index, { token, screen }] of raters.entries()) {
    await submitScreen(token, {
      screenId: (await screen()).id,
      key: 'k',
      answers: [{ quality: index + 1 }],
      comment: 'Personal remark',
    })
  }
  await excludeRater(study.actor, { ...raters[0].key, reason: 'Personal rushed' })
  await expect(eraseRater(study.actor, { ...raters[0].key, confirm: 'R2' })).rejects.toThrow(/Type R1/)
  await eraseRater(study.actor, { ...raters[0].key, confirm: 'R1' })
  await deleteRater(study.actor, { ...raters[1].key, confirm: 'R2' })
  await withdrawConsent(raters[2].token, { confirm: true })

  expect((await study.counted({ includeExcluded: true }))[0].ratings).toEqual([
    { rater: 'R1', criterion: 'quality', score: 1 },
  ])
  const { items: log } = await listAudit(study.actor, { projectId: study.projectId })
  expect(log.slice(0, 3).map(({ action }) => action)).toEqual([
    'consent.withdrawn',
    'consent.withdrawn',
    'rater.erased',
  ])
  expect(
    JSON.stringify([
      log,
      await db().participation.findMany(),
      await db().rater.findMany(),
      await db().submission.findMany(),
    ]),
  ).not.toMatch(/personal/i)
  expect((await (await study.rater('new')).next()).state).toBe('screen')
})

test('skipping earns no code, and withdrawing is no way back in', async () => {
  const study = await setUpStudy(rows(1, 1), 'blank', { recruitment: { completionCode: 'C0DE' } })
  const open = tokenIn((await setOpenLink(study.actor, { ...study.key, enabled: true })).link)
  const { token } = await joinStudy(open, { participant: 'p1' })
  const { screen } = await beginRating(token, {})
  expect((await submitScreen(token, { screenId: screen.id, key: 'k', skipReason: 'No' })).next).toEqual({
    state: 'done',
    done: 0,
    ending: 'skipped-all',
  })
  await withdrawConsent(token, { confirm: true })
  await expect(joinStudy(open, { participant: 'p1' })).rejects.toThrow(/withdrawn/)
})

test('the count of what is left does not give a check away', async () => {
  const rater = await (await setUpStudy(rows(30, 1), 'sentence', { checkEvery: 3 })).rater('a')
  await rater.answer(await rater.screen())
  expect((await getOwnProgress(rater.token)).atMost).toBe(50)
})

test('a member who rated stays flagged after leaving the project', async () => {
  const study = await setUpStudy(rows(1, 1), 'blank')
  const { projectId } = study
  const member = await db().user.create({
    data: { email: 'member@example.org', name: 'Member', memberships: { create: { projectId, role: 'researcher' } } },
  })
  await (await study.rater('MEMBER')).rateAll()
  await removeMember(study.actor, { projectId, userId: member.id })
  expect((await listRaters(study.actor, study.key)).items).toMatchObject([{ isMember: true, state: 'finished' }])
})
