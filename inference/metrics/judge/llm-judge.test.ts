import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest'
import { answer, mockEndpoint } from '../../chat/testing/mock-endpoint'
import { finishedResults } from '../../interrupted'
import type { Models } from '../../models/models'
import { checkRequest, prepareMetric } from '../prepare-metric'
import { Rivals } from '../rivals'
import { labelsIn } from './categories'
import { choiceIn, MOST_COMPARED } from './comparisons'
import { describeAnswer, labelsOf, PositionBias } from './details'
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

async function judging(options, reply) {
  const server = await mockEndpoint(({ prompt }, response) => {
    const text = reply(prompt)
    if (typeof text === 'number') response.writeHead(text).end()
    else answer(response, text)
  })
  onTestFinished(server.close)
  vi.stubEnv('PARAPANEL_LLM_URL', server.url)
  const request = { name: 'llm-judge', options: { model: 'm', question: 'Well?', ...options } }
  return { ...(await prepareMetric(request, { lang: 'en', models: {} as Models })), seen: server.seen }
}

it('keeps the signature that stored scores of scales have', async () => {
  const { signature, uses } = await judging({}, () => '4')
  expect(signature).toBe('llm-judge|v:1|endpoint:default|model:m|prompt:#30460d5b9829|scale:1..5')
  expect(uses.rivals).toBe(false)
  const errors = await judging({ lowerIsBetter: true }, () => '4')
  expect([errors.metric.more, errors.signature === signature]).toEqual(['lower', false])
})

it('gives the expected score over the points, and says if the model would rather say something else', async () => {
  const top_logprobs = Object.entries({ '2': 0.1, '5': 0.2, '7': 0.1, The: 0.6 }).map(([token, probability]) => ({
    token,
    logprob: Math.log(probability),
  }))
  const body = JSON.stringify({ choices: [{ logprobs: { content: [{ top_logprobs }] } }] })
  const server = await mockEndpoint((_, response) => response.end(body))
  onTestFinished(server.close)
  vi.stubEnv('PARAPANEL_LLM_URL', server.url)
  const request = { name: 'llm-judge', options: { model: 'm', expected: true } }
  const { signature, scoreChunk } = await prepareMetric(request, { lang: 'en', models: {} as Models })
  expect(signature).toContain('score:expected')
  expect(await scoreChunk([{ source: 'a', output: 'b' }])).toMatchObject([
    { value: expect.closeTo(4, 9), note: expect.stringContaining('Only 30%') },
  ])
  expect(() => checkRequest({ ...request, options: { expected: true, decimals: 1 } })).toThrow('whole numbers')
})

describe('a category', () => {
  const labels = ['yes', 'no', 'no change', 'acceptable', '-1', 'Größe, Maß']
  it.each([
    ['Yes.', ['yes']],
    ['**Answer:** "No"', ['no']],
    ['Yes, no words were lost.', ['yes']],
    ['No change', ['no change']],
    ['It keeps the facts.\n\nLabel: acceptable', ['acceptable']],
    ['- größe, maß (of the text)\n- -1', ['-1', 'Größe, Maß']],
    ['-1', ['-1']],
    ['acceptable, no change and yes', ['yes', 'no change', 'acceptable']],
    ['1. no\n2. yes', ['yes', 'no']],
    ['No words were lost.', []],
    ['Not acceptable', []],
    ['No-one can tell.', []],
  ])('%j', (reply, expected) => {
    expect(labelsIn(reply, labels)).toEqual(expected)
  })

  const replyOf = (prompt) => /<text>\n(.*)/.exec(prompt)![1]
  const pairs = ['Same', 'changed', 'same, changed', 'perhaps'].map((output) => ({ source: 'S', output }))

  it('is answered in words, and scored by its first label', async () => {
    const { scoreChunk, seen, metric } = await judging(
      { kind: 'category', choices: 'same = all facts\nchanged' },
      replyOf,
    )
    expect(await scoreChunk(pairs)).toMatchObject([
      { value: 1, detail: { labels: ['same'] } },
      { value: 0, detail: { labels: ['changed'] } },
      { value: null, note: 'The reply names no single label of the question: "same, changed"' },
      { value: null },
    ])
    expect(seen[0].prompt).toContain('Well?\n\n- same (all facts)\n- changed\n\nAnswer with one label')
    expect(metric.label).toBe('LLM judge, share of “same”')
  })

  it('may have several labels', async () => {
    const { scoreChunk } = await judging({ kind: 'category', choices: 'changed, same', several: true }, replyOf)
    expect((await scoreChunk(pairs)).map(({ detail }) => labelsOf(detail))).toEqual([
      ['same'],
      ['changed'],
      ['changed', 'same'],
      undefined,
    ])
  })

  it('needs a question and different labels', () => {
    const check = (options) => () => checkRequest({ name: 'llm-judge', options: { kind: 'category', ...options } })
    expect(check({})).toThrow('a question of your own')
    expect(check({ question: 'Well?', choices: 'yes\nYes' })).toThrow('different labels')
  })
})

describe('a comparison', () => {
  it.each([
    ['A', 'a'],
    ['**B**', 'b'],
    ['Text B is better, since A drops a fact.', 'b'],
    ['A close call.\nAnswer: b.', 'b'],
    ['A: too long\nB: fine\n\nB', 'b'],
    ['A tie.', 'tie'],
    ['A or B', undefined],
    ['A.\nB.', undefined],
    ['Both are bad', undefined],
  ])('%j', (reply, choice) => expect(choiceIn(reply)).toBe(choice))

  const textsOf = (prompt) => [...prompt.matchAll(/<text [AB]>\n(.*)/g)].map(([, text]) => text)
  const longer = (prompt) => (textsOf(prompt)[0].length >= textsOf(prompt)[1].length ? 'A' : 'B')
  function rivalling(...outputs) {
    const rivals = new Rivals()
    const pairs = outputs.map((output) => ({ item: '1', source: 'The source', output }))
    for (const pair of pairs) rivals.add(pair)
    return pairs.map((pair) => ({ ...pair, rivals: rivals.of(pair) }))
  }

  it('gives each output its share of wins, and asks once in each order even across chunks', async () => {
    const { scoreChunk, seen, uses } = await judging({ kind: 'comparison' }, longer)
    const pairs = rivalling('xxx', 'x', 'xx', 'xx')
    const scores = [...(await scoreChunk(pairs.slice(0, 1))), ...(await scoreChunk(pairs.slice(1)))]
    expect(scores.map(({ value }) => value)).toEqual([1, 0, 0.5, 0.5])
    expect(describeAnswer(scores[2].detail)).toBe('won 1, tied 1, lost 1')
    expect(seen.map(({ prompt }) => textsOf(prompt).join()).sort()).toEqual([
      'x,xx',
      'x,xxx',
      'xx,x',
      'xx,xxx',
      'xxx,x',
      'xxx,xx',
    ])
    expect(uses.rivals).toBe(true)
  })

  it('cancels and reports a liking for the first position', async () => {
    const { scoreChunk } = await judging({ kind: 'comparison' }, longer)
    const scores = await scoreChunk(rivalling('one', 'two', 'three'))
    expect(scores.map(({ value }) => value)).toEqual([0.25, 0.25, 1])
    expect(scores[0].note).toContain('Against 1 other output,')
    const bias = new PositionBias()
    for (const { detail } of scores) bias.add(detail)
    expect(bias.shares()).toEqual({ firstChosen: 4 / 6, reversed: 1 / 3 })
  })

  it('scores one output anew among other rivals, and not at all without any', async () => {
    const { scoreChunk, seen } = await judging({ kind: 'comparison', showSource: false, ties: true }, longer)
    const many = rivalling(...Array.from({ length: MOST_COMPARED + 1 }, (_, at) => `text ${at}`))
    const scores = await scoreChunk([rivalling('xx', 'x')[0], rivalling('xx', 'xxx')[0], rivalling('xx')[0], many[0]])
    expect(scores.map(({ value }) => value)).toEqual([1, 0, null, null])
    expect(seen).toHaveLength(4)
    expect(seen[0].prompt).not.toContain('The source')
    expect(seen[0].prompt).toContain('"tie"')
  })

  it('gives no score where one order went unanswered, and keeps what was finished before an outage', async () => {
    vi.stubEnv('PARAPANEL_LLM_CONCURRENCY', '1')
    const replies = { 'vague,x': 'Hard to say', 'down,x': 401 }
    const { scoreChunk } = await judging(
      { kind: 'comparison' },
      (prompt) => replies[textsOf(prompt).join()] ?? longer(prompt),
    )
    const { finished, interruption } = await finishedResults(
      scoreChunk([...rivalling('xx', 'x'), ...rivalling('x', 'vague'), ...rivalling('x', 'down')]),
    )
    expect(finished.map(({ result }) => result.value)).toEqual([1, 0, null, null])
    expect(interruption?.message).toContain('refused its key')
  })
})
