import { isReachable } from '@/lib/db/is-reachable'

export const dynamic = 'force-dynamic'

export async function GET(): Promise<Response> {
  const ready = await isReachable()
  return Response.json(
    { status: ready ? 'ok' : 'database unavailable' },
    { status: ready ? 200 : 503, headers: { 'cache-control': 'no-store' } },
  )
}
