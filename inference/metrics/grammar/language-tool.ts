import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { fetchOutside } from '../../fetch-outside'

const TIMEOUT_MS = 120_000

const reply = z.object({
  software: z.object({ version: z.string() }),
  warnings: z.object({ incompleteResults: z.boolean().optional() }).optional(),
  matches: z.array(
    z.object({
      message: z.string(),
      offset: z.number().int().min(0),
      length: z.number().int().min(0),
      replacements: z.array(z.object({ value: z.string() })).default([]),
      rule: z.object({ id: z.string(), issueType: z.string().default('uncategorized') }),
    }),
  ),
})

export type Checked = z.output<typeof reply>

/** The server turned this one text down, as for its length or its language. */
export type Refused = { refusal: string; unknownLanguage: boolean }

function checkUrl(): URL {
  const base = process.env.LANGUAGETOOL_URL?.trim()
  if (!base) {
    throw new ParaPanelError(
      'unavailable',
      'No LanguageTool server is set up. Whoever runs ParaPanel can start one with `parapanel languagetool`, and set LANGUAGETOOL_URL.',
    )
  }
  const url = URL.parse(base)
  if (!url || !/^https?:$/.test(url.protocol))
    throw new ParaPanelError('unavailable', 'LANGUAGETOOL_URL is not an http or https address.')
  url.pathname = `${url.pathname.replace(/(?:\/v2(?:\/check)?)?\/*$/, '')}/v2/check`
  return url
}

/** Checks one text at the server that LANGUAGETOOL_URL names. There is no default: the public one forbids programs. */
export async function checkText(text: string, language: string, signal?: AbortSignal): Promise<Checked | Refused> {
  const url = checkUrl()
  const failed = (cause: string) => new ParaPanelError('unavailable', `The LanguageTool server at ${url.host} ${cause}`)
  const timeout = AbortSignal.timeout(TIMEOUT_MS)
  const request = {
    method: 'POST',
    body: new URLSearchParams({ text, language }),
    signal: AbortSignal.any([timeout, ...(signal ? [signal] : [])]),
  }
  const { status, body } = await fetchOutside(url, request)
    .then(async (response) => ({ status: response.status, body: await response.text() }))
    .catch((error: unknown) => {
      if (error instanceof ParaPanelError || signal?.aborted) throw error
      throw failed(timeout.aborted ? `did not answer within ${TIMEOUT_MS / 1000} s.` : 'does not answer.')
    })
  const firstLine = body.trim().split('\n')[0].slice(0, 200)
  if (status === 400 || status === 413 || status === 500)
    return { refusal: `LanguageTool refused the text: ${firstLine}`, unknownLanguage: /language code/.test(firstLine) }
  if (status !== 200) throw failed(`answered ${status}.`)
  try {
    return reply.parse(JSON.parse(body))
  } catch {
    throw failed('gave a reply that is not LanguageTool’s.')
  }
}
