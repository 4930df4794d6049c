import { once } from 'node:events'
import http from 'node:http'
import { format } from 'node:util'
import { abandonable } from '@/lib/abandonment'
import { log } from '@/lib/log'
import { keepTidy } from '@/lib/operations/keep-tidy'
import { fromSource, packageRoot } from '@/lib/package-root'
import { keepRoundsGoing } from '@/lib/results/rounds/advance-rounds'
import { settings } from '@/lib/settings'
import { listen } from './listen'
import { runService } from './service'

Object.assign(process.env, {
  NODE_ENV: fromSource ? 'development' : 'production',
  NEXT_TELEMETRY_DISABLED: '1',
  PARAPANEL_ROOT: packageRoot,
})

// Next.js reports through the console. This makes its lines structured and free of secrets like the rest.
for (const method of ['log', 'info', 'warn', 'error'] as const) {
  const level = method === 'log' ? 'debug' : method
  console[method] = (...parts: unknown[]) => {
    const err = parts.find((part) => part instanceof Error)
    log[level]({ err }, err ? 'A page failed' : format(...parts))
  }
}

/** Someone who reloads a page is back within this time, and finds their analysis still running. */
const RETURN_MS = 2000

function whenDropped(response: http.ServerResponse): AbortSignal {
  const controller = new AbortController()
  response.once('close', () => response.writableFinished || setTimeout(() => controller.abort(), RETURN_MS).unref())
  return controller.signal
}

await runService(async () => {
  const { default: next } = await import('next')
  const [host, port] = [process.argv[2], settings().port]
  const app = next({ dev: fromSource, dir: packageRoot, hostname: host, port })
  await app.prepare()
  const handle = app.getRequestHandler()
  const server = http.createServer(
    // A large upload takes long, and an idle connection must outlast a proxy's, or the proxy reuses a closed one.
    { requestTimeout: 3_600_000, headersTimeout: 60_000, keepAliveTimeout: 130_000 },
    (request, response) => void abandonable(whenDropped(response), () => handle(request, response)),
  )
  await listen(server, host, port)
  const [stopTidying, stopRounds] = [keepTidy(), keepRoundsGoing()]
  return {
    async stop() {
      stopTidying()
      stopRounds()
      server.close()
      setInterval(() => server.closeIdleConnections(), 50)
      setTimeout(() => server.closeAllConnections(), 2000)
      await once(server, 'close')
    },
  }
})
