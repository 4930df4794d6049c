import { afterEach, expect, it, vi } from 'vitest'
import { log } from './log'

afterEach(() => {
  vi.restoreAllMocks()
  vi.unstubAllEnvs()
})

it('writes one line of JSON, without secrets in its fields, messages or errors', () => {
  vi.stubEnv('PARAPANEL_LLM_JUDGE_KEY', 'sk-hunter2')
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true)
  const err = Object.assign(new Error('postgresql://ada:hunter2@db/panel refused\nBearer hunter2'), {
    parameters: ['hunter2'],
  })
  log.error({ err, input: { password: 'hunter2' } }, 'The key sk-hunter2 is wrong')
  const [[line]] = write.mock.calls
  expect(line).not.toContain('hunter2')
  expect(JSON.parse(String(line))).toMatchObject({
    level: 'error',
    msg: 'The key [secret] is wrong',
    err: { message: 'postgresql://ada:[secret]@db/panel refused\nBearer [secret]' },
  })
})
