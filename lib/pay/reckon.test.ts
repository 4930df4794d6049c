import { describe, expect, it } from 'vitest'
import { currencyOf, decimalOf, moneyOf, readAmount } from './money'
import { paySettingsSchema, type PaySettings } from './pay-settings'
import { amountOf, asPaid, reckon, type Line, type Worker } from './reckon'

const worker = (id: string, minutes: number, more: Partial<Worker> = {}): Worker => ({
  ...{ id, outcome: 'completed', totalSeconds: 60 * minutes, activeSeconds: 45 * minutes },
  ...{ isMember: false, simulated: false, excluded: false, worked: true, screensDone: 20, ...more },
})
const completers = [worker('a', 8), worker('b', 12), worker('c', 31)]

const accounts = (workers: Worker[], pay: Partial<PaySettings> = {}, earlier: Line[] = []) =>
  reckon(workers, paySettingsSchema.parse({ currency: 'GBP', reward: 150, hourlyRate: 900, ...pay }), earlier)
const bonuses = (...given: Parameters<typeof accounts>) => accounts(...given).map(({ bonus }) => bonus)

describe('money', () => {
  const [pounds, yen, dinars] = ['GBP', 'JPY', 'KWD'].map(currencyOf)

  it('is written with the places of its currency', () => {
    expect([decimalOf(5, pounds), decimalOf(3000, pounds), decimalOf(30, yen), decimalOf(1005, dinars)]).toEqual([
      ...['0.05', '30.00', '30', '1.005'],
    ])
    expect([moneyOf(123450, pounds), moneyOf(150, pounds, 'code')]).toEqual(['£1,234.50', 'GBP 1.50'])
  })

  it('is read exactly, or not at all', () => {
    const typed = ['1.15', '8.2', ' 1,50 ', '.5', '9', '0']
    expect(typed.map((text) => readAmount(text, pounds))).toEqual([115, 820, 150, 50, 900, 0])
    for (const text of ['', '.', '1.505', '1,500', '-1', '1e2', '£1', '1.2.3'])
      expect(readAmount(text, pounds), text).toBeUndefined()
    expect([readAmount('1.5', yen), readAmount('1,500', dinars)]).toEqual([undefined, undefined])
  })
})

describe('what people have earned', () => {
  it('is topped up by the median time, or by their own', () => {
    expect(accounts(completers).map(({ hourly }) => hourly)).toEqual([1125, 750, 290])
    expect(bonuses(completers)).toEqual([30, 30, 30])
    expect(bonuses(completers, { basis: 'total' })).toEqual([0, 30, 315])
    // 23.25 minutes at 9.00 an hour are 3.4875.
    expect(bonuses(completers, { basis: 'active' })).toEqual([0, 0, 199])
    expect(bonuses(completers, { hourlyRate: null })).toEqual([0, 0, 0])
  })

  it('goes by those who had a usual share of the work', () => {
    const cutOff = [1, 2].map((at) => worker(`cut off ${at}`, 1, { screensDone: 3 }))
    expect(bonuses([...completers, ...cutOff])).toEqual([30, 30, 30, 30, 30])
  })

  it('keeps count of what was paid before the median fell', () => {
    const [first] = accounts([...completers, worker('d', 2), worker('e', 2)], {}, [{ id: 'a', reward: 150, bonus: 30 }])
    expect(first).toMatchObject({ bonus: 0, excess: 30, due: null })
    expect(amountOf(asPaid(first))).toBe(180)
  })

  it('is the least that reaches the rate', () => {
    for (let seconds = 601; seconds < 4000; seconds += 37) {
      const [{ reward, bonus }] = accounts([worker('a', 1, { totalSeconds: seconds })], { hourlyRate: 1117 })
      expect((reward + bonus) * 3600).toBeGreaterThanOrEqual(1117 * seconds)
      expect((reward + bonus - 1) * 3600).toBeLessThan(1117 * seconds)
    }
  })

  it('covers the time of those who did not complete, up to what completing pays', () => {
    const others = [worker('s', 3, { outcome: 'screened-out' }), worker('l', 600, { outcome: 'left' })]
    const theirs = (pay?: Partial<PaySettings>) => bonuses([...completers, ...others], pay).slice(3)
    expect(theirs()).toEqual([45, 180])
    expect(theirs({ hourlyRate: null })).toEqual([38, 150])
    expect(theirs({ payLeft: false })).toEqual([45, 0])
    expect(theirs({ payScreenedOut: false })).toEqual([0, 180])
    expect(accounts(others, { hourlyRate: null }).map(({ claim }) => claim)).toEqual(['no-rate', 'no-rate'])
  })

  it('is nothing for those with no claim, whose times do not move the median', () => {
    const others = [
      worker('member', 500, { isMember: true }),
      worker('simulated', 500, { simulated: true }),
      worker('working', 500, { outcome: 'working' }),
      worker('no-work', 500, { outcome: 'turned-away', worked: false }),
    ]
    const all = accounts([...completers, ...others])
    expect(all.slice(3).map(({ claim, due }) => [claim, due])).toEqual(others.map(({ id }) => [id, null]))
    expect(all[0].bonus).toBe(30)
    const excluded = [worker('x', 12, { excluded: true })]
    expect(accounts(excluded)[0].due).toEqual({ reward: 150, bonus: 30 })
    expect(accounts(excluded, { payExcluded: false })[0].due).toBeNull()
  })

  it('is due once, and a raise or a return adds only the difference', () => {
    const earlier = [
      { id: 'a', reward: 150, bonus: 30 },
      { id: 'b', reward: null, bonus: 20 },
    ]
    const due = (pay?: Partial<PaySettings>) => accounts(completers, pay, earlier).map(({ due }) => due)
    expect(due()).toEqual([null, { reward: 150, bonus: 10 }, { reward: 150, bonus: 30 }])
    expect(due({ reward: 200 })[0]).toEqual({ reward: null, bonus: 20 })
    expect(due({ reward: 100, hourlyRate: null })[0]).toBeNull()
  })
})
