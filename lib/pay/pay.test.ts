import { randomUUID } from 'node:crypto'
import { Readable } from 'node:stream'
import { parse } from 'csv-parse/sync'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { useTestDatabase } from '@/scripts/dev/testing/database'
import { beginRating } from '../annotation/begin-rating'
import { eraseRater } from '../annotation/erase-rater'
import { joinStudy, setOpenLink } from '../annotation/open-link'
import { submitScreen } from '../annotation/submit-screen'
import { rows, setUpStudy } from '../annotation/testing/set-up-study'
import { db } from '../db/client'
import { getStudy } from '../studies/get-study'
import { addAssignments } from './add-assignments'
import { exportPay } from './export-pay'
import { getPay } from './get-pay'
import { makePayment, takeBackPayment } from './make-payment'
import { removePay, setPay } from './set-pay'

useTestDatabase()

const [ANN, BEN, CAS] = ['a', 'b', 'c'].map((letter) => letter.repeat(24))
const PROLIFIC = { service: 'prolific', currency: 'GBP', reward: 100, hourlyRate: 900 } as const

/** A study of four screens a person, with a clock that moves only while simulated raters work. */
async function crowdStudy() {
  vi.useFakeTimers({ toFake: ['Date'], now: new Date('2026-03-02T09:00:00Z') })
  onTestFinished(() => void vi.useRealTimers())
  const study = await setUpStudy(rows(20, 2), 'blank', { quota: 4 })
  const { actor, key } = study
  const { link } = await setOpenLink(actor, { ...key, enabled: true })
  const wait = (seconds: number) => vi.setSystemTime(Date.now() + 1000 * seconds)

  /** Reads the welcome page for a minute, and is active for half of each screen's time. */
  async function takePart(participant: string, screens: number, secondsEach: number): Promise<void> {
    const { token } = await joinStudy(link!.split('/').at(-1)!, { participant })
    wait(60)
    let step = await beginRating(token, { consent: true })
    for (let done = 0; done < screens && step.state === 'screen'; done++) {
      wait(secondsEach)
      const { id, criteria } = step.screen
      const answer = { screenId: id, key: randomUUID(), answers: [{ [criteria[0]]: 3 }], activeMs: 500 * secondsEach }
      step = (await submitScreen(token, answer)).next
    }
  }
  const list = async (name: 'people' | 'approve' | 'bonuses', payment?: number) =>
    (await exportPay(actor, { ...key, list: name, payment })).body
  return { ...study, takePart, wait, list }
}

describe('pay', () => {
  it('follows from people’s times, reaches Prolific’s lists, and is in no list twice', async () => {
    const { actor, key, takePart, wait, list } = await crowdStudy()
    const { fingerprint, version } = await getStudy(actor, key)
    await takePart(ANN, 4, 105)
    await takePart(BEN, 4, 165)
    await takePart(CAS, 1, 70)
    await setPay(actor, { ...key, ...PROLIFIC })
    expect(await getStudy(actor, key)).toMatchObject({ fingerprint, version })

    const { people, summary } = await getPay(actor, key)
    expect(people.items).toMatchObject([
      {
        start: new Date('2026-03-02T09:00Z'),
        end: new Date('2026-03-02T09:08Z'),
        totalSeconds: 480,
        activeSeconds: 210,
      },
      { outcome: 'completed', totalSeconds: 720, account: { hourly: 500, bonus: 50 } },
      { outcome: 'working', end: null, account: { due: null } },
    ])
    expect(summary).toMatchObject({ hourly: 600, hourlyWithTopUps: 900, due: 300 })

    const attempts = await Promise.allSettled([makePayment(actor, key), makePayment(actor, key)])
    expect(attempts.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected'])
    wait(7200)
    expect(await makePayment(actor, key)).toEqual({ number: 2 })
    expect([await list('approve', 1), await list('bonuses', 1)]).toEqual([
      `${ANN}\n${BEN}\n`,
      `${ANN},0.50\n${BEN},0.50\n`,
    ])
    expect([await list('approve', 2), await list('bonuses', 2)]).toEqual(['', `${CAS},0.33\n`])
    expect(parse(await list('people'), { columns: true, bom: true })[2]).toMatchObject({
      ...{ name: CAS, outcome: 'left', total_seconds: '130', active_seconds: '35', paid: '0.33', due: '0.00' },
    })

    await expect(makePayment(actor, key)).rejects.toThrow('Nothing is due')
    await expect(setPay(actor, { ...key, ...PROLIFIC, currency: 'USD' })).rejects.toThrow('made in GBP')
    await expect(removePay(actor, key)).rejects.toThrow('Take them back')
    await expect(takeBackPayment(actor, { ...key, number: 1 })).rejects.toThrow('Only the latest')
    await takeBackPayment(actor, { ...key, number: 2 })
    expect(await list('bonuses')).toBe(`${CAS},0.33\n`)
  })

  it('keeps out of the lists what is no id, and all ids from viewers', async () => {
    const { actor, key, takePart, list, rater } = await crowdStudy()
    const forged = `${ANN},500\n${BEN}`
    await takePart(forged, 4, 60)
    await takePart(CAS, 4, 60)
    await (await rater('Ada')).rateAll()
    await setPay(actor, { ...key, ...PROLIFIC, hourlyRate: null })
    await makePayment(actor, key)
    expect(await list('approve', 1)).toBe(`${CAS}\n`)
    expect((await getPay(actor, key)).payments[0].lists?.byHand).toEqual([
      { who: forged, amount: 100, why: 'odd-id' },
      { who: 'Ada', amount: 100, why: 'personal-link' },
    ])

    const viewer = await db().user.create({ data: { email: `${randomUUID()}@example.org`, name: 'Viewer' } })
    await db().membership.create({ data: { projectId: key.projectId, userId: viewer.id, role: 'viewer' } })
    const seen = await getPay(viewer, key)
    expect(seen.people.total).toBe(3)
    expect(JSON.stringify(seen)).not.toMatch(/a{24}|c{24}|Ada/)
    await expect(exportPay(viewer, key)).rejects.toMatchObject({ code: 'forbidden' })
  })

  it('reaches MTurk’s lists with the assignments from its batch results, until a worker is erased', async () => {
    const { actor, key, takePart, list } = await crowdStudy()
    await takePart('a1worker', 4, 135)
    await expect(setPay(actor, { ...key, ...PROLIFIC, service: 'mturk' })).rejects.toThrow('US dollars')
    await setPay(actor, { ...key, ...PROLIFIC, service: 'mturk', currency: 'USD' })
    expect((await getPay(actor, key)).due.withoutAssignment).toBe(1)
    expect(await list('approve')).toBe('')

    const add = (text: string) =>
      addAssignments(actor, { ...key, file: 'batch.csv' }, Readable.from([Buffer.from(text)]))
    await expect(add('HITId,WorkerId\nH,A1WORKER')).rejects.toThrow('needs the columns')
    await expect(add('AssignmentId,WorkerId\n3X,A1WORKER\n,A2')).rejects.toThrow('line 3')
    expect(
      await add('"HITId","AssignmentId","WorkerId","Approve"\n"H","3X","A1WORKER",\n"H","3Y","A2OTHER",\n'),
    ).toEqual({ matched: 1, unknown: ['A2OTHER'], several: [] })
    expect(await list('approve')).toBe('{"AssignmentId":"3X"}\n')
    const [{ id, pseudonym }] = (await getPay(actor, key)).people.items
    expect(JSON.parse(await list('bonuses'))).toEqual({
      ...{ WorkerId: 'A1WORKER', AssignmentId: '3X', BonusAmount: '0.50' },
      ...{ Reason: expect.stringContaining('top-up'), UniqueRequestToken: `${id}-1` },
    })

    await eraseRater(actor, { ...key, participationId: id, confirm: pseudonym })
    expect((await getPay(actor, key)).people.items).toMatchObject([{ mturkAssignment: null, cautions: ['erased'] }])
  })
})
