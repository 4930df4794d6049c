/**
 * The pause in milliseconds that a server asks for. Retry-After is a number of seconds or a date. The model hub sends
 * RateLimit instead, as in `"api";r=0;t=55`: for each quota, `r` requests remain, and it is renewed in `t` seconds.
 */
export function readRetryAfter(headers: { get(name: string): string | null }, now = Date.now()): number | undefined {
  const header = headers.get('retry-after') ?? ''
  const asked = /^\d+(\.\d+)?$/.test(header) ? Number(header) * 1000 : Date.parse(header) - now
  if (!Number.isNaN(asked)) return Math.max(0, asked)
  const renewals = (headers.get('ratelimit') ?? '')
    .split(',')
    .filter((quota) => /;\s*r=0\b/.test(quota))
    .flatMap((quota) => /;\s*t=(\d+)/.exec(quota)?.[1] ?? [])
  return renewals.length > 0 ? Math.max(...renewals.map(Number)) * 1000 : undefined
}
