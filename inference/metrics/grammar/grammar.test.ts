import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text as readBody } from 'node:stream/consumers'
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from 'vitest'
import type { Models } from '../../models/models'
import { scorePairs } from '../score-pairs'

const languages: (string | null)[] = []

/** Answers as LanguageTool does, and finds fault with "Fehlr" and with "sehr sehr". */
const server = createServer(async (request, response) => {
  const form = new URLSearchParams(await readBody(request))
  const text = form.get('text') ?? ''
  languages.push(form.get('language'))
  if (request.url !== '/v2/check') return response.writeHead(404).end()
  if (!['de-DE', 'de-CH', 'es'].includes(form.get('language')!)) {
    return response.writeHead(400).end(`Error: '${form.get('language')}' is not a language code known to LanguageTool.`)
  }
  if (text.includes('riesig')) return response.writeHead(413).end('Error: Your text exceeds the limit')
  const matches = Object.entries({ Fehlr: 'misspelling', 'sehr sehr': 'style' })
    .filter(([word]) => text.includes(word))
    .map(([word, issueType]) => ({
      message: 'Falsch',
      offset: text.indexOf(word),
      length: word.length,
      rule: { id: 'R', issueType },
    }))
  response.end(
    JSON.stringify({ software: { version: '6.6' }, warnings: { incompleteResults: text.includes('lang') }, matches }),
  )
})

const score = (...outputs: string[]) =>
  scorePairs(
    outputs.map((output) => ({ source: 'Ein Satz.', output })),
    [{ name: 'grammar' }, { name: 'self-wer' }],
    { lang: 'de', models: {} as Models },
  )

beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'))
afterAll(() => void server.close())
afterEach(() => void vi.unstubAllEnvs())
const address = () => `http://127.0.0.1:${(server.address() as AddressInfo).port}`

describe('grammar', () => {
  it('counts faults per word, shows them, and takes no partial check for a clean one', async () => {
    vi.stubEnv('LANGUAGETOOL_URL', `${address()}/v2/`)
    const { pairs, signatures } = await score(
      '🙂 Ein Fehlr & mehr',
      'Das ist sehr sehr gut.',
      'Zu lang.',
      'Zu riesig.',
      '',
    )
    expect(pairs.map(({ scores }) => scores.grammar)).toEqual([0.8, 1, null, null, null])
    expect(pairs[0].details).toMatchObject({ grammar: { marks: [{ text: 'Fehlr', kind: 'spelling' }] } })
    expect(pairs[3].notes.grammar).toContain('exceeds the limit')
    expect(signatures.grammar).toContain('languagetool:6.6')
    expect(new Set(languages)).toEqual(new Set(['de-DE']))
  })

  it.each([
    ['es-MX', 'lang:es|', 1, 1],
    ['de-IT', 'lang:de-DE|', 1, 1],
    ['de-CH', 'lang:de-CH|', 1, 0],
    ['fi-FI', 'unavailable', null, 0],
  ])('checks %s by the rules that the server has, and says which', async (lang, signature, value, notices) => {
    vi.stubEnv('LANGUAGETOOL_URL', address())
    const heard = new Set<string>()
    const context = { lang, models: {} as Models, onNotice: (notice: string) => heard.add(notice) }
    const { pairs, signatures } = await scorePairs([{ source: 'A.', output: 'B.' }], [{ name: 'grammar' }], context)
    expect(signatures.grammar).toContain(signature)
    expect([pairs[0].scores.grammar, heard.size]).toEqual([value, notices])
  })

  it.each([
    [() => '', /LANGUAGETOOL_URL/],
    [() => `${address()}/elsewhere`, /answered 404/],
  ])('leaves a reason without a server, while other metrics go on', async (url, reason) => {
    vi.stubEnv('LANGUAGETOOL_URL', url())
    const [{ scores, notes }] = (await score('Ein Satz.')).pairs
    expect(scores).toEqual({ grammar: null, 'self-wer': 0 })
    expect(notes.grammar).toMatch(reason)
  })
})
