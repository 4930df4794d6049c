import type { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { parseInput } from '@/core/parse-input'
import { Prisma, transaction } from '../db/client'
import type { Actor } from '../projects/actor'
import { recordAudit } from '../projects/record-audit'
import { openStudy, studyInput } from '../studies/open-study'
import { currencyOf, moneyOf } from './money'
import { paySettingsSchema, readPay, type PaySettings } from './pay-settings'

export const setPayInput = studyInput.extend(paySettingsSchema.shape)

function refuseCurrency(message: string): never {
  throw new ParaPanelError('invalid', message, [{ path: 'currency', message }])
}

/** A list holds bare numbers, which a service would pay in its own currency. */
function checkCurrency({ service, currency }: PaySettings): void {
  if (service === 'mturk' && currency !== 'USD') refuseCurrency('MTurk pays in US dollars, so choose USD.')
  if (service === 'prolific' && currency !== 'GBP' && currency !== 'USD')
    refuseCurrency('Prolific pays in pounds or US dollars, so choose GBP or USD.')
}

/** Sets the reward and the top-up, before or after the launch. Neither is part of the design or its fingerprint. */
export async function setPay(actor: Actor, input: z.input<typeof setPayInput>): Promise<void> {
  const { projectId, studyId, ...pay } = parseInput(setPayInput, input)
  const study = await openStudy(actor, { projectId, studyId }, 'researcher')
  checkCurrency(pay)
  const money = (amount: number): string => moneyOf(amount, currencyOf(pay.currency), 'code')
  const topUp = pay.hourlyRate === null ? '' : `, topped up to ${money(pay.hourlyRate)} an hour`
  await transaction(async (tx) => {
    const earlier = readPay(study.pay)?.currency
    if (earlier !== pay.currency && (await tx.payment.count({ where: { studyId } })) > 0)
      refuseCurrency(`Payments have been made in ${earlier}. Take them back before you change the currency.`)
    await tx.study.update({ where: { id: studyId }, data: { pay } })
    await recordAudit(tx, actor, {
      projectId,
      action: 'pay.set',
      detail: `${money(pay.reward)}${topUp} in ${study.name}`,
    })
  })
}

/** Makes a study unpaid again, so that its reports say nothing of pay. */
export async function removePay(actor: Actor, input: z.input<typeof studyInput>): Promise<void> {
  const { id, projectId, name } = await openStudy(actor, parseInput(studyInput, input), 'researcher')
  await transaction(async (tx) => {
    const { count } = await tx.study.updateMany({ where: { id, payments: { none: {} } }, data: { pay: Prisma.DbNull } })
    if (count === 0) throw new ParaPanelError('conflict', 'Payments have been made. Take them back first.')
    await recordAudit(tx, actor, { projectId, action: 'pay.removed', detail: name })
  })
}
