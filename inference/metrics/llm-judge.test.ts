import { afterEach, expect, it, onTestFinished, vi } from 'vitest'
import { answer, mockEndpoint } from '../chat/testing/mock-endpoint'
import type { Models } from '../models/models'
import { llmJudge } from './llm-judge'

afterEach(() => vi.unstubAllEnvs())

it("asks the study's question on its scale, and can hide the source", async () => {
  const server = await mockEndpoint((_, response) => answer(response, '−1'))
  onTestFinished(server.close)
  vi.stubEnv('PARAPANEL_LLM_URL', server.url)
  const raw = { model: 'm', question: 'Is it coherent?', min: -2, max: 2, labels: 'no\nyes', showSource: false }
  const context = { lang: 'en', options: llmJudge.options.parse(raw), models: {} as Models }

  expect(await llmJudge.count([{ source: 'hidden', output: 'shown {source}' }], context)).toEqual([{ counts: [-1] }])
  expect(server.seen[0].prompt).toContain('shown {source}\n</text>\n\nIs it coherent?\n\n-2: no\n2: yes')
  expect(server.seen[0].prompt).not.toContain('hidden')
  const otherQuestion = { ...context, options: { ...context.options, question: 'Is it fluent?' } }
  expect(await llmJudge.signature(context)).not.toBe(await llmJudge.signature(otherQuestion))
})
