import { downloadModel, downloadModelReply } from '@/lib/models/download-model'
import { modelNameInput } from '@/lib/models/downloads'
import { getModelSize, modelSizeSchema } from '@/lib/models/get-model-size'
import { listModels, listModelsReply } from '@/lib/models/list-models'
import { removeModel, removeModelReply } from '@/lib/models/remove-model'
import { endpoint, nothing } from '../../_http/endpoint'

export const modelEndpoints = [
  endpoint({
    method: 'GET',
    path: '/models',
    summary:
      'List the models on the server, with the progress of downloads, the suggested ones, and each worker’s devices',
    input: nothing,
    reply: listModelsReply,
    run: listModels,
  }),
  endpoint({
    method: 'GET',
    path: '/models/size',
    summary: 'Ask the hub how large a model’s download is (administrators)',
    input: modelNameInput,
    reply: modelSizeSchema,
    run: getModelSize,
  }),
  endpoint({
    method: 'POST',
    path: '/models',
    summary: 'Start or resume a model’s download (administrators)',
    input: modelNameInput,
    reply: downloadModelReply,
    run: downloadModel,
  }),
  endpoint({
    method: 'DELETE',
    path: '/models',
    summary: 'Remove a model, or cancel its download (administrators)',
    input: modelNameInput,
    reply: removeModelReply,
    run: removeModel,
  }),
]
