import { describe, expect, test } from 'vitest'
import { useTestDatabase } from '@/scripts/dev/testing/database'
import { lacks } from '@/scripts/dev/testing/needs'
import { rows, setUpStudy } from '../annotation/testing/set-up-study'
import { db, disconnect } from '../db/client'

describe.skipIf(await lacks('postgres'))('on Postgres', () => {
  useTestDatabase('postgres')

  test('a launch does not read all screens for each seat, although the table was analysed while it was small', async () => {
    await setUpStudy(rows(2, 2), 'sentence', {})
    await db().$executeRaw`ALTER TABLE "Screen" SET (autovacuum_enabled = false)`
    await db().$executeRaw`ANALYZE "Screen"`
    await setUpStudy(rows(2000, 2), 'sentence', { sample: { size: 2000 } })

    // A session hands in its counts when it ends.
    await disconnect()
    const counts = async () =>
      (
        await db()
          .$queryRaw`SELECT n_tup_ins::int AS added, seq_tup_read::int AS read FROM pg_stat_user_tables WHERE relname = 'Screen'`
      )[0]
    await expect.poll(async () => (await counts()).added, { timeout: 30_000 }).toBeGreaterThanOrEqual(4004)
    // With the plan for a small table, it would be 8 million.
    expect((await counts()).read).toBeLessThan(1_000_000)
  })
})
