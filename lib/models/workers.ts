import { randomUUID } from 'node:crypto'
import os from 'node:os'
import { z } from 'zod'
import { diagnosisSchema, type Diagnosis } from '@/inference/doctor/diagnosis'
import { db } from '../db/client'
import type { Actor } from '../projects/actor'

/** A running model holds up its worker's signs of life, so the limit is generous. */
const SILENT_MS = 3 * 60_000
const SIGN_EVERY_MS = 30_000

const silentSince = () => new Date(Date.now() - SILENT_MS)

export const workerViewSchema = z
  .object({
    id: z.string(),
    host: z.string().nullable().describe('Only for administrators.'),
    device: z.string().describe('The `--device` that it was started with.'),
    startedAt: z.date(),
    diagnosis: diagnosisSchema.nullable().describe('As `parapanel doctor` gives it. None while the checks run.'),
  })
  .meta({ id: 'Worker' })
export type WorkerView = z.output<typeof workerViewSchema>

export async function listWorkers(actor: Actor): Promise<WorkerView[]> {
  const workers = await db().worker.findMany({
    where: { seenAt: { gt: silentSince() } },
    orderBy: { startedAt: 'asc' },
    omit: { seenAt: true },
  })
  return workers.map(({ host, diagnosis, ...worker }) => {
    return { ...worker, host: actor.isAdmin ? host : null, diagnosis: diagnosis as Diagnosis | null }
  })
}

/** A worker's own entry in that list. */
export class WorkerEntry {
  private readonly id = randomUUID()
  private readonly startedAt = new Date()
  private diagnosis?: Diagnosis
  private dueAt = 0

  constructor(private readonly device: string) {}

  /** To be called often. It writes only when that is due. */
  async renew(): Promise<void> {
    if (Date.now() < this.dueAt) return
    const { id, device, startedAt, diagnosis } = this
    const entry = { host: os.hostname(), device, startedAt, seenAt: new Date(), diagnosis }
    await db().worker.upsert({ where: { id }, create: { id, ...entry }, update: entry })
    if (diagnosis === this.diagnosis) this.dueAt = Date.now() + SIGN_EVERY_MS
  }

  /** The next renewal writes it. */
  report(diagnosis: Diagnosis): void {
    this.diagnosis = diagnosis
    this.dueAt = 0
  }

  /** Also clears away the entries of workers that were killed. */
  async remove(): Promise<void> {
    await db().worker.deleteMany({ where: { OR: [{ id: this.id }, { seenAt: { lt: silentSince() } }] } })
  }
}
