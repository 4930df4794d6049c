import { pageOf } from '@/core/fields'
import {
  addAdjudicator,
  addAdjudicatorInput,
  addAdjudicatorReply,
  adjudicatorInput,
  eraseAdjudicator,
  withdrawAdjudicator,
} from '@/lib/adjudication/adjudicators'
import { decide, decideInput, decideReply } from '@/lib/adjudication/decide'
import {
  adjudicationSchema,
  getAdjudication,
  setThreshold,
  setThresholdInput,
} from '@/lib/adjudication/get-adjudication'
import { listSettled, listSettledInput, settledSchema } from '@/lib/adjudication/list-settled'
import { disputeInput, disputeSchema, getAdjudicatorBriefing, openDispute } from '@/lib/adjudication/open-dispute'
import {
  listQueue,
  listQueueInput,
  nextDispute,
  nextDisputeInput,
  nextDisputeReply,
  queueSchema,
} from '@/lib/adjudication/queue'
import { reuseLabels, reuseLabelsInput, reuseLabelsReply } from '@/lib/adjudication/reuse-labels'
import { tableTypes } from '@/lib/formats/write-table'
import { exportGoldLabels, exportGoldLabelsInput } from '@/lib/results/export-gold-labels'
import { studyInput } from '@/lib/studies/open-study'
import { briefingSchema } from '@/lib/studies/screen'
import { endpoint, nothing, raterEndpoint } from '../../_http/endpoint'

const study = '/projects/{projectId}/studies/{studyId}'

export const adjudicationEndpoints = [
  endpoint({
    method: 'GET',
    path: `${study}/adjudication`,
    summary: 'Count the disputes and gold labels, and list the adjudicators',
    input: studyInput,
    reply: adjudicationSchema,
    run: getAdjudication,
  }),
  endpoint({
    method: 'PATCH',
    path: `${study}/adjudication`,
    summary: 'Set how much disagreement makes a dispute',
    input: setThresholdInput,
    reply: nothing,
    run: setThreshold,
  }),
  endpoint({
    method: 'POST',
    path: `${study}/adjudicators`,
    summary: 'Get a link to the queue of disputes, for an expert or for yourself',
    input: addAdjudicatorInput,
    reply: addAdjudicatorReply,
    run: addAdjudicator,
  }),
  endpoint({
    method: 'DELETE',
    path: `${study}/adjudicators/{adjudicatorId}/link`,
    summary: 'Withdraw an adjudicator’s link',
    input: adjudicatorInput,
    reply: nothing,
    run: withdrawAdjudicator,
  }),
  endpoint({
    method: 'DELETE',
    path: `${study}/adjudicators/{adjudicatorId}/identity`,
    summary: 'Erase an adjudicator’s name, and keep their decisions',
    input: adjudicatorInput,
    reply: nothing,
    run: eraseAdjudicator,
  }),
  endpoint({
    method: 'GET',
    path: `${study}/gold-labels`,
    summary: 'List the adjudicated or the unanimous labels',
    input: listSettledInput,
    reply: pageOf(settledSchema),
    run: listSettled,
  }),
  endpoint({
    method: 'GET',
    path: `${study}/gold-labels/file`,
    summary: 'Save all gold labels, or all decisions',
    input: exportGoldLabelsInput,
    reply: { download: Object.values(tableTypes) },
    run: exportGoldLabels,
  }),
  endpoint({
    method: 'POST',
    path: `${study}/gold-labels/reuse`,
    summary: 'Add settled labels to a draft as practice screens or checks',
    input: reuseLabelsInput,
    reply: reuseLabelsReply,
    run: reuseLabels,
  }),
  raterEndpoint({
    method: 'GET',
    path: '/adjudicate',
    summary: 'Get the guidelines and criteria, as an adjudicator',
    input: nothing,
    reply: briefingSchema,
    run: getAdjudicatorBriefing,
  }),
  raterEndpoint({
    method: 'GET',
    path: '/adjudicate/disputes',
    summary: 'List the open or the decided disputes',
    input: listQueueInput,
    reply: queueSchema,
    run: listQueue,
  }),
  raterEndpoint({
    method: 'POST',
    path: '/adjudicate/next',
    summary: 'Get the id of the next dispute',
    input: nextDisputeInput,
    reply: nextDisputeReply,
    run: nextDispute,
  }),
  raterEndpoint({
    method: 'POST',
    path: '/adjudicate/disputes/{disputeId}/open',
    summary: 'Get a dispute, whose texts then count as seen',
    input: disputeInput,
    reply: disputeSchema,
    run: openDispute,
  }),
  raterEndpoint({
    method: 'POST',
    path: '/adjudicate/disputes/{disputeId}/decisions',
    summary: 'Record or change a final answer',
    input: decideInput,
    reply: decideReply,
    run: decide,
  }),
]
