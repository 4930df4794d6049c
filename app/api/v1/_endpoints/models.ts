import { z } from 'zod'
import { downloadModel } from '@/lib/models/download-model'
import { modelNameInput } from '@/lib/models/downloads'
import { getModelSize } from '@/lib/models/get-model-size'
import { listModels } from '@/lib/models/list-models'
import { removeModel } from '@/lib/models/remove-model'
import { endpoint } from '../../_http/endpoint'

export const modelEndpoints = [
  endpoint({
    method: 'GET',
    path: '/models',
    summary: 'List the models on the server, with the progress of downloads, and the suggested ones',
    input: z.object({}),
    run: listModels,
  }),
  endpoint({
    method: 'GET',
    path: '/models/size',
    summary: 'Ask the hub how large a model’s download is (administrators)',
    input: modelNameInput,
    run: getModelSize,
  }),
  endpoint({
    method: 'POST',
    path: '/models',
    summary: 'Start or resume a model’s download (administrators)',
    input: modelNameInput,
    run: downloadModel,
  }),
  endpoint({
    method: 'DELETE',
    path: '/models',
    summary: 'Remove a model, or cancel its download (administrators)',
    input: modelNameInput,
    run: removeModel,
  }),
]
