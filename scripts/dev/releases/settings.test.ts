import path from 'node:path'
import { afterEach, expect, it, vi } from 'vitest'
import { findEndpoint } from '@/inference/chat/endpoints'
import { threadCount } from '@/inference/onnx/ort'
import { modelsFolder } from '@/inference/onnx/store/names'
import { settings } from '@/lib/settings'

afterEach(() => vi.unstubAllEnvs())

it('reads release 1’s settings of a server as release 1 did', () => {
  const secret = 'a secret of more than thirty-two characters'
  const read = settings({
    DATABASE_URL: 'postgres://me@db.example.org/panel',
    DATABASE_POOL_SIZE: '2',
    PORT: '8000',
    PUBLIC_URL: 'https://panel.example.org/',
    NEXTAUTH_SECRET: secret,
    TRUST_PROXY: 'yes',
    LOG_LEVEL: 'silent',
    OIDC_ISSUER: 'https://id.example.org',
    OIDC_CLIENT_ID: 'panel',
    OIDC_CLIENT_SECRET: 'hush',
    OIDC_NAME: 'Campus',
  })
  expect({ ...read }).toMatchObject({
    databaseUrl: 'postgres://me@db.example.org/panel',
    poolSize: 2,
    port: 8000,
    publicUrl: 'https://panel.example.org',
    secret,
    trustProxy: true,
    logLevel: 'silent',
    oidc: { issuer: 'https://id.example.org', clientId: 'panel', clientSecret: 'hush', name: 'Campus' },
  })
  expect(settings({})).toMatchObject({ poolSize: 10, port: 3000, trustProxy: false, logLevel: 'info' })
})

it.each([
  ['default', 'PARAPANEL_LLM'],
  ['local', 'PARAPANEL_LLM_LOCAL'],
])('reads release 1’s settings of the chat endpoint “%s”', (name, prefix) => {
  const values = { URL: 'https://chat.example.org/v1', KEY: 'k', MODEL: 'a, b', CONCURRENCY: '2', TIMEOUT: '9' }
  const env = Object.fromEntries(Object.entries(values).map(([last, value]) => [`${prefix}_${last}`, value]))
  const { url, ...endpoint } = findEndpoint(name, env)
  expect(url.href).toBe('https://chat.example.org/v1/chat/completions')
  expect(endpoint).toMatchObject({ key: 'k', models: ['a', 'b'], concurrency: 2, timeoutMs: 9000 })
})

it('keeps models where release 1 did, and takes its number of threads', () => {
  vi.stubEnv('PARAPANEL_THREADS', '37')
  expect(threadCount()).toBe(37)
  vi.stubEnv('PARAPANEL_MODELS', 'store')
  expect(modelsFolder()).toBe(path.resolve('store'))
  vi.stubEnv('PARAPANEL_MODELS', '')
  vi.stubEnv('XDG_CACHE_HOME', path.resolve('cache'))
  expect(modelsFolder()).toBe(path.resolve('cache/parapanel/models'))
})
