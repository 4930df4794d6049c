import { describe, expect, it } from 'vitest'
import { useTestDatabase } from '@/scripts/dev/testing/database'
import { lacks } from '@/scripts/dev/testing/needs'
import { db, transaction } from './client'

const noPostgres = await lacks('postgres')

for (const kind of ['embedded', 'postgres'] as const) {
  describe.skipIf(kind === 'postgres' && noPostgres)(`Prisma on ${kind}`, () => {
    useTestDatabase(kind)

    it('keeps all of a transaction or none', async () => {
      const attempt = (emails: string[]) =>
        transaction(async (tx) => {
          for (const email of emails) await tx.user.create({ data: { id: email, email, name: 'Test' } })
        })
      await attempt(['a@example.org', 'b@example.org'])
      await expect(attempt(['c@example.org', 'a@example.org'])).rejects.toMatchObject({ code: 'P2002' })
      expect(await db().user.count()).toBe(2)
    })

    it('prepares a statement that runs often', async () => {
      const numbers = Array.from({ length: 60 }, (_, n) => n)
      const ask = (client, n) => client.$queryRaw`SELECT ${n}::int AS often`
      const rows = await Promise.all(numbers.map((n) => ask(db(), n)))
      expect(rows).toEqual(numbers.map((often) => [{ often }]))
      // Each connection has its own statements, and a transaction stays on one.
      const prepared = await transaction(async (tx) => {
        await ask(tx, 0)
        return tx.$queryRaw`SELECT statement FROM pg_prepared_statements`
      })
      expect(prepared).toContainEqual({ statement: 'SELECT $1::int AS often' })
    })

    it('works in UTC', async () => {
      expect(await db().$queryRaw`SELECT current_setting('timezone') AS zone`).toEqual([{ zone: 'UTC' }])
    })
  })
}
