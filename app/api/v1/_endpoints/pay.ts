import { addAssignments, addAssignmentsInput, addAssignmentsReply } from '@/lib/pay/add-assignments'
import { exportPay, exportPayInput } from '@/lib/pay/export-pay'
import { getPay, getPayInput, payViewSchema } from '@/lib/pay/get-pay'
import { makePayment, makePaymentReply, takeBackPayment, takeBackPaymentInput } from '@/lib/pay/make-payment'
import { removePay, setPay, setPayInput } from '@/lib/pay/set-pay'
import { studyInput } from '@/lib/studies/open-study'
import { endpoint, nothing } from '../../_http/endpoint'

const pay = '/projects/{projectId}/studies/{studyId}/pay'

export const payEndpoints = [
  endpoint({
    method: 'GET',
    path: pay,
    summary: 'Get raters’ times, what they have earned, and what is due',
    input: getPayInput,
    reply: payViewSchema,
    run: getPay,
  }),
  endpoint({
    method: 'PUT',
    path: pay,
    summary: 'Set the reward and the top-up',
    input: setPayInput,
    reply: nothing,
    run: setPay,
  }),
  endpoint({
    method: 'DELETE',
    path: pay,
    summary: 'Remove the reward',
    input: studyInput,
    reply: nothing,
    run: removePay,
  }),
  endpoint({
    method: 'GET',
    path: `${pay}/file`,
    summary: 'Save the table of times and pay, the ids to approve, or the bonuses',
    input: exportPayInput,
    reply: { download: ['text/csv', 'text/plain', 'application/x-ndjson'] },
    run: exportPay,
  }),
  endpoint({
    method: 'POST',
    path: `${pay}/payments`,
    summary: 'Fix what is due as the next payment',
    input: studyInput,
    reply: makePaymentReply,
    run: makePayment,
  }),
  endpoint({
    method: 'DELETE',
    path: `${pay}/payments`,
    summary: 'Take back the latest payment',
    input: takeBackPaymentInput,
    reply: nothing,
    run: takeBackPayment,
  }),
  endpoint({
    method: 'POST',
    path: `${pay}/assignments`,
    summary: 'Read raters’ assignment ids from MTurk’s batch results',
    input: addAssignmentsInput,
    upload: true,
    reply: addAssignmentsReply,
    run: addAssignments,
  }),
]
