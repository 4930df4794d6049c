import { expect, it } from 'vitest'
import { chooseModel, endpointNames, findEndpoint } from './endpoints'

const env = {
  PARAPANEL_LLM_URL: 'http://127.0.0.1:8080',
  PARAPANEL_LLM_KEY: 'first-key',
  PARAPANEL_LLM_BIG_ONE_URL: 'https://example.org/openai/v1/?api-version=2',
  PARAPANEL_LLM_BIG_ONE_MODEL: 'large, small',
  PARAPANEL_LLM_UNSET_URL: '',
}

it('finds endpoints by name, each with its own key', () => {
  expect(endpointNames(env)).toEqual(['big_one', 'default'])
  expect(findEndpoint('', env).url.href).toBe('http://127.0.0.1:8080/v1/chat/completions')
  const big = findEndpoint('big_one', env)
  expect(big.url.href).toBe('https://example.org/openai/v1/chat/completions?api-version=2')
  expect(big.key).toBeUndefined()
})

it('takes no address from a user', () => {
  expect(() => findEndpoint('https://example.org', env)).toThrow('Choose one of: big_one, default')
  expect(() => findEndpoint('', {})).toThrow('PARAPANEL_LLM_URL')
})

it('allows only the listed models', () => {
  const big = findEndpoint('big_one', env)
  expect([chooseModel(big, ''), chooseModel(big, 'small')]).toEqual(['large', 'small'])
  expect(() => chooseModel(big, 'huge')).toThrow('offers large, small')
  expect(() => chooseModel(findEndpoint('', env), '')).toThrow('PARAPANEL_LLM_MODEL')
})

it.each([
  ['URL', 'secret'],
  ['URL', 'http://me:secret@127.0.0.1'],
  ['KEY', 'secret\nkey'],
  ['CONCURRENCY', 'secret'],
])('names a bad %s without showing its value', (setting, value) => {
  const find = () => findEndpoint('', { ...env, [`PARAPANEL_LLM_${setting}`]: value })
  expect(find).toThrow(new RegExp(`^PARAPANEL_LLM_${setting} (?!.*secret)`))
})
