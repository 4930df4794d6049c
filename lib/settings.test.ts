import { describe, expect, it } from 'vitest'
import { settings } from './settings'

describe('settings', () => {
  it('needs nothing, and takes an empty variable as unset', () => {
    expect(settings({ PUBLIC_URL: '', TRUST_PROXY: '' })).toMatchObject({
      databaseUrl: undefined,
      publicUrl: 'http://127.0.0.1:3000',
      trustProxy: false,
      oidc: undefined,
    })
  })

  it('reads what is given', () => {
    const oidc = { OIDC_ISSUER: 'https://id.example.org/lab', OIDC_CLIENT_ID: 'id', OIDC_CLIENT_SECRET: 'secret' }
    expect(settings({ PUBLIC_URL: 'https://Panel.example.org/', TRUST_PROXY: '1', ...oidc })).toMatchObject({
      publicUrl: 'https://panel.example.org',
      trustProxy: true,
      oidc: { issuer: 'https://id.example.org/lab', clientId: 'id', clientSecret: 'secret' },
    })
  })

  it.each([
    ['DATABASE_URL', 'mysql://root:hunter2@db/panel', 'must look like postgresql://'],
    ['DATABASE_URL', 'postgresql://root:hunter2#@db:port/panel', 'must look like postgresql://'],
    ['PUBLIC_URL', 'localhost:3000', 'must be an address'],
    ['PUBLIC_URL', 'https://example.org/panel', 'must have no path'],
    ['NEXTAUTH_SECRET', 'hunter2', 'must have at least 32'],
    ['PORT', '70000', 'must be a whole number'],
    ['TRUST_PROXY', 'nginx', 'must be true or false'],
    ['LOG_LEVEL', 'loud', 'must be debug'],
  ])('refuses %s=%s without repeating it', (name, value, message) => {
    expect(() => settings({ [name]: value })).toThrow(`${name} ${message}`)
    expect(() => settings({ [name]: value })).not.toThrow(value)
  })

  it('refuses half of the OIDC settings', () => {
    expect(() => settings({ OIDC_CLIENT_ID: 'id' })).toThrow('OIDC_ISSUER is needed with OIDC_CLIENT_ID')
  })
})
