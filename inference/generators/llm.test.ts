import path from 'node:path'
import { afterEach, expect, it, onTestFinished, vi } from 'vitest'
import { answer, mockEndpoint } from '../chat/testing/mock-endpoint'
import type { Models } from '../models/models'
import { openModels } from '../onnx/open-models'
import { llm } from './llm'

afterEach(() => vi.unstubAllEnvs())

it('fills the prompt, traces merged sentences, and keeps the address and key out of the signature', async () => {
  const server = await mockEndpoint(({ prompt }, response) =>
    prompt.includes('Fähre')
      ? answer(response, 'Weil ein Sturm tobt, bleibt die Fähre im Hafen.')
      : answer(response, ''),
  )
  onTestFinished(server.close)
  vi.stubEnv('PARAPANEL_LLM_LOCAL_URL', server.url)
  vi.stubEnv('PARAPANEL_LLM_LOCAL_KEY', 'sk-test-0123456789')
  const options = llm.options.parse({ endpoint: 'local', model: 'm', prompt: '{language}: {text}' })
  const context = { lang: 'de-AT', options, seed: 3, models: {} as Models }

  const results = await llm.generate(['Ein Sturm tobt. Die Fähre bleibt im Hafen.', '$& {language}'], context)
  expect(results).toMatchObject([{ provenance: { origins: [[0, 1]] } }, { output: null, note: 'The reply was empty.' }])
  expect(server.seen.map(({ prompt }) => prompt)).toContain('German: $& {language}')
  expect(await llm.signature(context)).toMatch(/^llm\|(?!.*(sk-test|127\.0)).*endpoint:local.*seed:3/)
})

it('runs a local model, and cites its weights', async () => {
  const models = openModels({ device: 'cpu', threads: 1 })
  onTestFinished(models.close)
  const model = path.join(import.meta.dirname, '../onnx/llama/fixtures/qwen2')
  const options = llm.options.parse({ local: true, model, weights: 'float32', prompt: '{text}', temperature: 0 })
  const context = { lang: 'en', seed: 1, models, options }
  expect(await llm.signature(context)).toMatch(/^llm\|(?!.*endpoint).*qwen2@\w{12}.*weights:float32/)
  expect((await llm.generate(['the bay'], context))[0].output).toMatch(/^[a-z ]+$/)
})
