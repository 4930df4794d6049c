import { pageOf } from '@/core/fields'
import { addRaters, addRatersInput, addRatersReply } from '@/lib/annotation/add-raters'
import { renewLink, renewLinkReply, revokeLink } from '@/lib/annotation/change-link'
import { raterInput } from '@/lib/annotation/change-rater'
import { deleteRater, eraseRater, removeRaterDataInput } from '@/lib/annotation/erase-rater'
import { excludeRater, excludeRaterInput, includeRater } from '@/lib/annotation/exclude-rater'
import { exportRaters } from '@/lib/annotation/export-raters'
import { listRaters, listRatersInput, raterRowSchema } from '@/lib/annotation/list-raters'
import { listRemarks, listRemarksInput, remarkSchema } from '@/lib/annotation/list-remarks'
import { getOpenLink, openLinkReply, setOpenLink, setOpenLinkInput } from '@/lib/annotation/open-link'
import { studyInput } from '@/lib/studies/open-study'
import { endpoint, nothing } from '../../_http/endpoint'

const study = '/projects/{projectId}/studies/{studyId}'
const rater = `${study}/raters/{participationId}`

export const raterEndpoints = [
  endpoint({
    method: 'GET',
    path: `${study}/raters`,
    summary: 'List raters with their progress and quality',
    input: listRatersInput,
    reply: pageOf(raterRowSchema),
    run: listRaters,
  }),
  endpoint({
    method: 'POST',
    path: `${study}/raters`,
    summary: 'Add raters and get their links',
    input: addRatersInput,
    reply: addRatersReply,
    run: addRaters,
  }),
  endpoint({
    method: 'GET',
    path: `${study}/raters/file`,
    summary: 'Save the rater table, with names and links, as CSV',
    input: studyInput,
    reply: { download: ['text/csv'] },
    run: async (actor, input) => ({
      name: 'raters.csv',
      type: 'text/csv; charset=utf-8',
      body: await exportRaters(actor, input),
    }),
  }),
  endpoint({
    method: 'POST',
    path: `${rater}/link`,
    summary: 'Replace a rater’s link',
    input: raterInput,
    reply: renewLinkReply,
    run: renewLink,
  }),
  endpoint({
    method: 'DELETE',
    path: `${rater}/link`,
    summary: 'Revoke a rater’s link',
    input: raterInput,
    reply: nothing,
    run: revokeLink,
  }),
  endpoint({
    method: 'PUT',
    path: `${rater}/exclusion`,
    summary: 'Exclude a rater',
    input: excludeRaterInput,
    reply: nothing,
    run: excludeRater,
  }),
  endpoint({
    method: 'DELETE',
    path: `${rater}/exclusion`,
    summary: 'Undo an exclusion',
    input: raterInput,
    reply: nothing,
    run: includeRater,
  }),
  endpoint({
    method: 'DELETE',
    path: `${rater}/identity`,
    summary: 'Erase a rater’s personal details, and keep their ratings',
    input: removeRaterDataInput,
    reply: nothing,
    run: eraseRater,
  }),
  endpoint({
    method: 'DELETE',
    path: rater,
    summary: 'Delete all answers of a rater who withdrew consent',
    input: removeRaterDataInput,
    reply: nothing,
    run: deleteRater,
  }),
  endpoint({
    method: 'GET',
    path: `${study}/open-link`,
    summary: 'Get the open link',
    input: studyInput,
    reply: openLinkReply,
    run: getOpenLink,
  }),
  endpoint({
    method: 'PUT',
    path: `${study}/open-link`,
    summary: 'Open or close the open link, or set its places',
    input: setOpenLinkInput,
    reply: openLinkReply,
    run: setOpenLink,
  }),
  endpoint({
    method: 'GET',
    path: `${study}/remarks`,
    summary: 'List raters’ comments and skips',
    input: listRemarksInput,
    reply: pageOf(remarkSchema),
    run: listRemarks,
  }),
]
