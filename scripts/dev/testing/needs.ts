import { existsSync } from 'node:fs'
import path from 'node:path'
import { findPython } from '@/inference/corpg/python-environment'

const root = path.resolve(import.meta.dirname, '../../..')

/** A file of the public data and reference values that may lie beside the checkout. */
export const sharedPath = (...parts: string[]): string => path.join(root, '../shared', ...parts)

/** Chromium, from CHROMIUM_PATH or the PATH. */
export function chromiumPath(): string | undefined {
  const folders = (process.env.PATH ?? '').split(path.delimiter)
  const names = ['chromium', 'chromium-browser', 'google-chrome']
  return process.env.CHROMIUM_PATH ?? names.flatMap((name) => folders.map((f) => path.join(f, name))).find(existsSync)
}

async function hubAnswers(model = 'google-t5/t5-small'): Promise<boolean> {
  const hub = process.env.HF_ENDPOINT ?? 'https://huggingface.co'
  const url = `${hub}/${model}/resolve/main/config.json`
  return fetch(url, { method: 'HEAD', signal: AbortSignal.timeout(20_000) }).then(
    (response) => response.ok,
    () => false,
  )
}

const needs = {
  shared: { present: () => existsSync(sharedPath('data')), what: 'the public data in ../shared' },
  browser: { present: () => chromiumPath() !== undefined, what: 'Chromium (on the PATH, or in CHROMIUM_PATH)' },
  postgres: { present: () => Boolean(process.env.TEST_DATABASE_URL), what: 'a Postgres server (TEST_DATABASE_URL)' },
  torch: { present: () => findPython() !== undefined, what: 'PyTorch (`npm run lint:python` sets it up)' },
  hub: { present: hubAnswers, what: 'the model hub' },
}

/**
 * For `describe.skipIf(await lacks('browser'))`. Says aloud what is missing. With PARAPANEL_NO_SKIP set it throws
 * instead, except for ../shared, which is not part of the project. The quick tier does without the hub even if it answers.
 */
export async function lacks(...names: (keyof typeof needs)[]): Promise<boolean> {
  if (names.includes('hub') && process.env.PARAPANEL_QUICK_TESTS)
    return skipFor('to download a model, which `npm test -- --all` allows', { optional: true })
  for (const name of names) {
    if (!(await needs[name].present())) return skipFor(needs[name].what, { optional: name === 'shared' })
  }
  return false
}

/** A mirror of the hub may hold only some models, which is no fault of the project. A hub must answer all the same. */
export async function lacksModel(model: string): Promise<boolean> {
  return (
    (await lacks('hub')) ||
    (!(await hubAnswers(model)) && skipFor(`${model}, which this hub lacks`, { optional: true }))
  )
}

/** Like `lacks`, for a need that only one test has: `describe.skipIf(!found && skipFor('pdflatex'))`. */
export function skipFor(what: string, { optional = false } = {}): true {
  if (process.env.PARAPANEL_NO_SKIP && !optional) throw new Error(`These tests need ${what}, and may not be skipped.`)
  process.stderr.write(`\n*** SKIPPED: some tests need ${what}. ***\n`)
  return true
}
