import { describe, expect, it, vi } from 'vitest'
import { ParaPanelError } from '@/core/error'
import type { Models } from '../models/models'
import { findMetric } from './list'
import { scorePairs } from './score-pairs'

const context = { lang: 'de', models: {} as Models }
const ask = (...names: string[]) => names.map((name) => ({ name }))
const scoreOne = async (name: string, source: string, output: string) =>
  (await scorePairs([{ source, output }], ask(name), context)).pairs[0]

describe('scorePairs', () => {
  it.each([
    ['rouge-1', 'Wir wählen', 'Wir wühlen', 0.5],
    ['rouge-longest', 'a b c d e', 'c d e x a b', 6 / 11],
    ['rouge-l', 'a b c d e', 'a x c y e', 0.6],
    ['self-bleu', 'Guten Morgen', 'Guten Morgen', 100],
    ['self-chrf', 'grün', 'gru\u0308n', 100],
    ['self-wer', 'zehn\u00a0Euro bar', 'Zehn Euro bar', 100 / 3],
    ['self-ter', 'a b c d e f', 'D E F a b c', 100 / 6],
  ])('%s of "%s" and "%s"', async (name, source, output, expected) => {
    expect((await scoreOne(name, source, output)).scores[name]).toBeCloseTo(expected, 9)
  })

  it('flags empty and copied outputs, and scores them with the others', async () => {
    const source = 'Der Zug kommt um 3.5 Minuten später.'
    const outputs = [' ', 'der zug kommt um 3.5 minuten später', 'Der Zug kommt um 35 Minuten später.']
    const pairs = outputs.map((output) => ({ source, output }))
    const result = await scorePairs(pairs, ask('self-ter', 'self-wer'), context)
    expect(result.pairs.map((pair) => pair.flags)).toEqual([['empty'], ['copy'], []])
    expect(result.pairs[0].scores).toEqual({ 'self-ter': 100, 'self-wer': 100 })
    expect(result.systems[0]).toMatchObject({ n: 3, flags: { empty: 1, copy: 1 }, scores: { 'self-ter': 900 / 21 } })
  })

  it('reads a long text to its end', async () => {
    const words = Array.from({ length: 700 }, (_, index) => `w${index}`)
    const { scores } = await scoreOne('self-ter', words.join(' '), words.with(650, 'x').join(' '))
    expect(scores['self-ter']).toBeCloseTo(100 / 700)
  })

  it('gives no score to a text too long to align, and says so', async () => {
    const { scores, notes } = await scoreOne('self-ter', 'a b '.repeat(20_000), 'b a')
    expect(scores['self-ter']).toBeNull()
    expect(notes['self-ter']).toMatch(/Too long/)
  })

  it('scores lower-cased, tokenised text on request, under another signature', async () => {
    const pairs = [{ source: 'Ja, gern.', output: 'ja , gern .' }]
    const result = await scorePairs(pairs, ask('self-wer'), { ...context, lowerTokenized: true })
    expect(result.pairs[0].scores['self-wer']).toBe(0)
    expect(result.signatures['self-wer']).toContain('text:lower-tokenized')
  })

  it('goes on when one metric cannot run', async () => {
    vi.spyOn(findMetric('rouge-2'), 'count').mockRejectedValueOnce(new ParaPanelError('unavailable', 'No server.'))
    const { pairs, systems } = await scorePairs([{ source: 'a', output: 'a b' }], ask('rouge-2', 'self-wer'), context)
    expect(pairs[0]).toMatchObject({ scores: { 'rouge-2': null, 'self-wer': 100 }, notes: { 'rouge-2': 'No server.' } })
    expect(systems[0].scores).toEqual({ 'rouge-2': null, 'self-wer': 100 })
  })

  it('names an unknown metric or option', async () => {
    await expect(scorePairs([], ask('blue'), context)).rejects.toThrow(/no metric "blue".*self-bleu/)
    await expect(scorePairs([], [{ name: 'rouge-1', options: { x: 1 } }], context)).rejects.toThrow(/rouge-1.*"x"/)
  })
})
