import { describe, expect, test } from 'vitest'
import { useTestDatabase } from '@/scripts/dev/testing/database'
import { lacks } from '@/scripts/dev/testing/needs'
import { db } from '../db/client'
import { excludeRater } from './exclude-rater'
import { joinStudy, setOpenLink } from './open-link'
import { rows, scoresOf, setUpStudy } from './testing/set-up-study'

// The embedded database runs one transaction at a time, and so would hide any fault of locking.
describe.skipIf(await lacks('postgres'))('at the same moment, on a Postgres server', () => {
  useTestDatabase('postgres')

  test('ten raters ask for one screen with k = 3: three leases, three ratings', async () => {
    for (let round = 0; round < 5; round++) {
      const study = await setUpStudy(rows(1, 1), 'blank', { ratersPerItem: 3 })
      const raters = await Promise.all(Array.from({ length: 10 }, (_, index) => study.rater(`r${index}`)))
      const steps = await Promise.all(raters.map((rater) => rater.next()))
      expect(steps.map(({ state }) => state).sort()).toEqual([...Array(3).fill('screen'), ...Array(7).fill('waiting')])
      await Promise.all(steps.map((step, index) => step.state === 'screen' && raters[index].answer(step.screen)))
      expect(scoresOf(await study.counted())).toHaveLength(3)
    }
  })

  test('the same submission five times: one rating, and every call gets the same next screen', async () => {
    const study = await setUpStudy(rows(3, 1), 'blank')
    const rater = await study.rater('a')
    const screen = await rater.screen()
    const replies = await Promise.all(Array.from({ length: 5 }, () => rater.answer(screen, 4, 'one key')))
    expect(new Set(replies.map((reply) => JSON.stringify(reply))).size).toBe(1)
    expect(replies[0]).toMatchObject({ state: 'screen', done: 1 })
    expect(await db().rating.count({ where: { assignmentId: screen.id } })).toBe(1)
  })

  test('one rater in several tabs holds one screen', async () => {
    const rater = await (await setUpStudy(rows(5, 1), 'blank')).rater('a')
    const screens = await Promise.all(Array.from({ length: 5 }, () => rater.screen()))
    expect(new Set(screens.map(({ id }) => id)).size).toBe(1)
  })

  test('a participant who opens the open link twice is one rater', async () => {
    const study = await setUpStudy(rows(1, 1), 'blank')
    const token = (await setOpenLink(study.actor, { ...study.key, enabled: true })).link.split('/').at(-1)
    const joined = await Promise.all(Array.from({ length: 5 }, () => joinStudy(token, { participant: 'p1' })))
    expect(new Set(joined.map((each) => each.token)).size).toBe(1)
  })

  test('a rater excluded in the middle of their work keeps no seat', async () => {
    const study = await setUpStudy(rows(30, 1), 'blank', { ratersPerItem: 2 })
    const [out, ...others] = await Promise.all(['out', 'a', 'b'].map(study.rater))
    await out.answer(await out.screen(), 1)
    await Promise.all([
      out.rateAll(1),
      ...others.map((rater) => rater.rateAll(5)),
      excludeRater(study.actor, { ...out.key, reason: 'test' }),
    ])
    for (const rater of others) await rater.rateAll(5)
    expect(scoresOf(await study.counted())).toEqual(Array(60).fill(5))
  })
})
