import { expect, it } from 'vitest'
import { readRetryAfter } from './retry-after'

it.each([
  [{ 'retry-after': '2' }, 2000],
  [{ 'retry-after': 'Thu, 01 Jan 2026 00:00:05 GMT' }, 5000],
  [{ 'retry-after': 'soon' }, undefined],
  [{ ratelimit: '"api";r=0;t=55' }, 55_000],
  [{ ratelimit: '"day";r=80;t=9000, "minute";r=0;t=7' }, 7000],
  [{ ratelimit: '"api";r=499;t=55' }, undefined],
  [{}, undefined],
])('reads %j as a pause of %s ms', (headers, pause) => {
  expect(readRetryAfter(new Headers(headers), Date.parse('2026-01-01T00:00:00Z'))).toBe(pause)
})
