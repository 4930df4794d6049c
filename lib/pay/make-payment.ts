import { sum } from 'simple-statistics'
import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { wholeNumber } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { transaction } from '../db/client'
import type { Actor } from '../projects/actor'
import { recordAudit } from '../projects/record-audit'
import { openStudy, studyInput } from '../studies/open-study'
import { ledgerOf } from './ledger'
import { currencyOf, moneyOf } from './money'
import { amountOf } from './reckon'

export const makePaymentReply = z.object({ number: z.int() })

/** Fixes all that is due now as the next payment. No money moves: the researcher takes its lists to the service. */
export async function makePayment(
  actor: Actor,
  input: z.input<typeof studyInput>,
): Promise<z.output<typeof makePaymentReply>> {
  const study = await openStudy(actor, parseInput(studyInput, input), 'researcher')
  const { settings, next } = await ledgerOf(study)
  if (!settings) throw new ParaPanelError('conflict', 'Set a reward first.')
  if (next.lines.length === 0) throw new ParaPanelError('conflict', 'Nothing is due.')
  const total = moneyOf(sum(next.lines.map(amountOf)), currencyOf(settings.currency), 'code')
  await transaction(async (tx) => {
    // Two people who press the button at once have reckoned the same number.
    const { count } = await tx.payment.createMany({ data: { studyId: study.id, ...next }, skipDuplicates: true })
    if (count === 0) throw new ParaPanelError('conflict', 'This payment has just been made. Reload the page to see it.')
    const detail = `Payment ${next.number}, of ${total}, in ${study.name}`
    await recordAudit(tx, actor, { projectId: study.projectId, action: 'payment.made', detail })
  })
  return { number: next.number }
}

export const takeBackPaymentInput = studyInput.extend({ number: wholeNumber(1, 1_000_000) })

/** For a payment whose lists were never used: its amounts are due again. Each payment builds on those before it. */
export async function takeBackPayment(actor: Actor, input: z.input<typeof takeBackPaymentInput>): Promise<void> {
  const { number, ...key } = parseInput(takeBackPaymentInput, input)
  const { id: studyId, projectId, name } = await openStudy(actor, key, 'researcher')
  await transaction(async (tx) => {
    if (await tx.payment.findFirst({ where: { studyId, number: { gt: number } }, select: { number: true } }))
      throw new ParaPanelError('conflict', 'Only the latest payment can be taken back.')
    const { count } = await tx.payment.deleteMany({ where: { studyId, number } })
    if (count === 0) throw new ParaPanelError('not-found', 'This study has no such payment.')
    await recordAudit(tx, actor, { projectId, action: 'payment.taken-back', detail: `Payment ${number} in ${name}` })
  })
}
