import { pageOf } from '@/core/fields'
import { extendStudy, extendStudyInput } from '@/lib/annotation/extend-study'
import { getProgress, studyProgressSchema } from '@/lib/annotation/get-progress'
import { earlierRatersReply, listEarlierRaters } from '@/lib/annotation/list-earlier-raters'
import { setStudyStatus, setStudyStatusInput } from '@/lib/annotation/set-study-status'
import {
  compareWithEarlier,
  compareWithEarlierInput,
  earlierComparisonSchema,
} from '@/lib/results/compare-with-earlier'
import { openNextRound, openNextRoundInput } from '@/lib/results/rounds/open-next-round'
import { deleteStudy } from '@/lib/studies/delete-study'
import { extensionSchema } from '@/lib/studies/extensions'
import { followStudy, followStudyInput } from '@/lib/studies/follow-study'
import { getStudy, studyViewSchema } from '@/lib/studies/get-study'
import { launchStudy, launchStudyReply } from '@/lib/studies/launch-study'
import { listProtocols, listProtocolsReply } from '@/lib/studies/list-protocols'
import { listStudies, listStudiesInput, studySummarySchema } from '@/lib/studies/list-studies'
import { studyInput } from '@/lib/studies/open-study'
import { extensionPreviewSchema, previewExtension, previewExtensionInput } from '@/lib/studies/preview-extension'
import { previewStudy, studyPreviewSchema } from '@/lib/studies/preview-study'
import { copyStudy, createStudy, createStudyInput, updateStudy, updateStudyInput } from '@/lib/studies/save-study'
import { created, endpoint, nothing } from '../../_http/endpoint'

const studies = '/projects/{projectId}/studies'
const study = `${studies}/{studyId}`

export const studyEndpoints = [
  endpoint({
    method: 'GET',
    path: '/protocols',
    summary: 'List the protocols that a study can start from',
    input: nothing,
    reply: listProtocolsReply,
    run: async () => listProtocols(),
  }),
  endpoint({
    method: 'GET',
    path: studies,
    summary: 'List studies',
    input: listStudiesInput,
    reply: pageOf(studySummarySchema),
    run: listStudies,
  }),
  endpoint({
    method: 'POST',
    path: studies,
    summary: 'Create a draft study',
    input: createStudyInput,
    reply: created,
    run: createStudy,
  }),
  endpoint({
    method: 'GET',
    path: study,
    summary: 'Get a study with its design',
    input: studyInput,
    reply: studyViewSchema,
    run: getStudy,
  }),
  endpoint({
    method: 'PUT',
    path: study,
    summary: 'Replace a draft’s design',
    input: updateStudyInput,
    reply: nothing,
    run: updateStudy,
  }),
  endpoint({
    method: 'DELETE',
    path: study,
    summary: 'Delete a draft',
    input: studyInput,
    reply: nothing,
    run: deleteStudy,
  }),
  endpoint({
    method: 'GET',
    path: `${study}/file`,
    summary: 'Save the design as a file',
    input: studyInput,
    reply: { download: ['application/json'] },
    async run(actor, input) {
      const { name, design } = await getStudy(actor, input)
      return {
        name: `${name}.study.json`,
        type: 'application/json',
        body: `${JSON.stringify(design, null, 2)}\n`,
      }
    },
  }),
  endpoint({
    method: 'POST',
    path: `${study}/copies`,
    summary: 'Copy a study as a new draft',
    input: studyInput,
    reply: created,
    run: copyStudy,
  }),
  endpoint({
    method: 'POST',
    path: `${study}/follow-ups`,
    summary: 'Start a draft that follows a launched study, by default without its sources',
    input: followStudyInput,
    reply: created,
    run: followStudy,
  }),
  endpoint({
    method: 'GET',
    path: `${study}/changes`,
    summary: 'Compare a study’s wording and agreement with those of a study before it',
    input: compareWithEarlierInput,
    reply: earlierComparisonSchema,
    run: compareWithEarlier,
  }),
  endpoint({
    method: 'GET',
    path: `${study}/earlier-raters`,
    summary: 'List the raters of the studies before this one, and who passed',
    input: studyInput,
    reply: earlierRatersReply,
    run: listEarlierRaters,
  }),
  endpoint({
    method: 'GET',
    path: `${study}/preview`,
    summary: 'See what a launch would make of the design',
    input: studyInput,
    reply: studyPreviewSchema,
    run: previewStudy,
  }),
  endpoint({
    method: 'POST',
    path: `${study}/launch`,
    summary: 'Launch a draft',
    input: studyInput,
    reply: launchStudyReply,
    run: launchStudy,
  }),
  endpoint({
    method: 'PUT',
    path: `${study}/status`,
    summary: 'Pause, close or reopen a study',
    input: setStudyStatusInput,
    reply: nothing,
    run: setStudyStatus,
  }),
  endpoint({
    method: 'POST',
    path: `${study}/rounds`,
    summary: 'End the open round now, and open the next even if the comparisons are settled',
    input: openNextRoundInput,
    reply: nothing,
    run: openNextRound,
  }),
  endpoint({
    method: 'GET',
    path: `${study}/extensions/preview`,
    summary: 'See what an extension would add, or why there can be none',
    input: previewExtensionInput,
    reply: extensionPreviewSchema,
    run: previewExtension,
  }),
  endpoint({
    method: 'POST',
    path: `${study}/extensions`,
    summary: 'Add sources to a launched study',
    input: extendStudyInput,
    reply: extensionSchema,
    run: extendStudy,
  }),
  endpoint({
    method: 'GET',
    path: `${study}/progress`,
    summary: 'Get a study’s progress',
    input: studyInput,
    reply: studyProgressSchema,
    run: getProgress,
  }),
]
