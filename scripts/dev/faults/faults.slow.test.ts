import { describe, expect, it } from 'vitest'
import { skipFor } from '../testing/needs'
import { hasPostgresPrograms } from '../testing/postgres-cluster'
import { killProcesses } from './kill-processes'

describe.concurrent('killing the web server, the worker and the database', () => {
  for (const database of ['embedded', 'postgres'] as const) {
    const skip = database === 'postgres' && !hasPostgresPrograms() && skipFor('Postgres’s initdb and postgres programs')
    it.skipIf(skip)(`loses and doubles nothing on ${database}`, { timeout: 600_000 }, async () => {
      const outcome = await killProcesses(database, 3)
      expect(outcome).toMatchObject({
        lost: 0,
        doubled: 0,
        overfull: 0,
        brokenBatches: 0,
        halfDone: 0,
        litter: 0,
        stored: outcome.acknowledged,
      })
      expect(outcome.imports + outcome.launches + outcome.deletions).toBeGreaterThan(0)
      expect(outcome.failures).toBeGreaterThan(0)
    })
  }
})
