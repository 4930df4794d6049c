import { z } from 'zod'
import { getProgress } from '@/lib/annotation/get-progress'
import { setStudyStatus, setStudyStatusInput } from '@/lib/annotation/set-study-status'
import { deleteStudy } from '@/lib/studies/delete-study'
import { getStudy } from '@/lib/studies/get-study'
import { launchStudy } from '@/lib/studies/launch-study'
import { listStudies, listStudiesInput } from '@/lib/studies/list-studies'
import { studyInput } from '@/lib/studies/open-study'
import { previewStudy } from '@/lib/studies/preview-study'
import { protocols } from '@/lib/studies/protocols/list'
import { copyStudy, createStudy, createStudyInput, updateStudy, updateStudyInput } from '@/lib/studies/save-study'
import { download } from '../../_http/download'
import { endpoint } from '../../_http/endpoint'

const studies = '/projects/{projectId}/studies'
const study = `${studies}/{studyId}`

export const studyEndpoints = [
  endpoint({
    method: 'GET',
    path: '/protocols',
    summary: 'List the protocols that a study can start from',
    input: z.object({}),
    run: async () => ({
      items: Object.entries(protocols).map(([name, protocol]) => ({
        name,
        ...protocol,
        design: protocol.design('en'),
      })),
    }),
  }),
  endpoint({ method: 'GET', path: studies, summary: 'List studies', input: listStudiesInput, run: listStudies }),
  endpoint({
    method: 'POST',
    path: studies,
    summary: 'Create a draft study',
    input: createStudyInput,
    run: createStudy,
  }),
  endpoint({ method: 'GET', path: study, summary: 'Get a study with its design', input: studyInput, run: getStudy }),
  endpoint({
    method: 'PUT',
    path: study,
    summary: 'Replace a draft’s design',
    input: updateStudyInput,
    run: updateStudy,
  }),
  endpoint({ method: 'DELETE', path: study, summary: 'Delete a draft', input: studyInput, run: deleteStudy }),
  endpoint({
    method: 'GET',
    path: `${study}/file`,
    summary: 'Save the design as a file',
    input: studyInput,
    async run(actor, input) {
      const { name, design } = await getStudy(actor, input)
      return download({
        name: `${name}.study.json`,
        type: 'application/json',
        body: `${JSON.stringify(design, null, 2)}\n`,
      })
    },
  }),
  endpoint({
    method: 'POST',
    path: `${study}/copies`,
    summary: 'Copy a study as a new draft',
    input: studyInput,
    run: copyStudy,
  }),
  endpoint({
    method: 'GET',
    path: `${study}/preview`,
    summary: 'See what a launch would make of the design',
    input: studyInput,
    run: previewStudy,
  }),
  endpoint({ method: 'POST', path: `${study}/launch`, summary: 'Launch a draft', input: studyInput, run: launchStudy }),
  endpoint({
    method: 'PUT',
    path: `${study}/status`,
    summary: 'Pause, close or reopen a study',
    input: setStudyStatusInput,
    run: setStudyStatus,
  }),
  endpoint({
    method: 'GET',
    path: `${study}/progress`,
    summary: 'Get a study’s progress',
    input: studyInput,
    run: getProgress,
  }),
]
