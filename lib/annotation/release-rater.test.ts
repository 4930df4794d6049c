import { expect, test, vi } from 'vitest'
import { useTestDatabase } from '@/scripts/dev/testing/database'
import { db } from '../db/client'
import { countSeats } from '../studies/count-seats'
import { ratingsVersion } from './counted-ratings'
import { deleteRater, withdrawConsent } from './erase-rater'
import { excludeRater, includeRater } from './exclude-rater'
import { getProgress } from './get-progress'
import { releaseRater } from './release-rater'
import { rows, scoresOf, setUpStudy } from './testing/set-up-study'

// So that a dozen answers take several transactions, and the later ones can be made to fail.
vi.mock('./release-rater', async (original) => {
  const real = await original()
  return { ...real, ANSWERS_AT_ONCE: 2, releaseRater: vi.fn(real.releaseRater) }
})

useTestDatabase()

const all = (score) => Array(12).fill(score)

/** The second rater's answers hold the seats, and the first one's are surplus. */
async function setUp() {
  const study = await setUpStudy(rows(12, 1), 'blank', { ratersPerItem: 1 })
  const [first, second] = [await study.rater('first'), await study.rater('second')]
  await first.rateAll(1)
  await excludeRater(study.actor, { ...first.key, reason: 'Too fast' })
  expect(await countSeats(study.key.studyId)).toEqual({ seats: 12, filledSeats: 0 })
  await second.rateAll(2)
  await includeRater(study.actor, first.key)
  expect(scoresOf(await study.counted())).toEqual(all(2))
  return { study, first, second }
}

test('all seats of a rater who is excluded, included or deleted pass on', async () => {
  const { study, first, second } = await setUp()
  await excludeRater(study.actor, { ...second.key, reason: 'Too slow' })
  expect(scoresOf(await study.counted())).toEqual(all(1))
  await withdrawConsent(first.token, { confirm: true })
  expect(scoresOf(await study.counted({ includeExcluded: true }))).toEqual(all(2))
  await includeRater(study.actor, second.key)
  expect(scoresOf(await study.counted())).toEqual(all(2))
})

test.each(['exclusion', 'deletion'])(
  'an interrupted %s counts at once, and the progress completes it',
  async (change) => {
    const { study, second } = await setUp()
    const where = { id: second.key.participationId }
    const { pseudonym } = await db().rater.findFirstOrThrow({ where: { participations: { some: where } } })
    vi.mocked(releaseRater).mockRejectedValueOnce(new Error('Killed'))
    await expect(
      change === 'exclusion'
        ? excludeRater(study.actor, { ...second.key, reason: 'Too slow' })
        : deleteRater(study.actor, { ...second.key, confirm: pseudonym }),
    ).rejects.toThrow('Killed')
    expect(scoresOf(await study.counted())).toEqual([1, 1])
    const version = await ratingsVersion(study.key.studyId)

    expect(await getProgress(study.actor, study.key)).toMatchObject({ parts: [{ items: 12, filled: 12 }], surplus: 0 })
    expect(scoresOf(await study.counted())).toEqual(all(1))
    expect(await ratingsVersion(study.key.studyId)).not.toBe(version)
    expect(await db().participation.count({ where })).toBe(change === 'exclusion' ? 1 : 0)
  },
)
