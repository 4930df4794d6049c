import { once } from 'node:events'
import type net from 'node:net'
import { ParaPanelError } from '@/core/error'
import { explainSystemError } from '@/lib/explain-system-error'

export async function listen<Server extends net.Server>(server: Server, host: string, port: number): Promise<Server> {
  await once(server.listen({ host, port, backlog: 2048 }), 'listening').catch((error: NodeJS.ErrnoException) => {
    const problem =
      error.code === 'EADDRINUSE'
        ? `Port ${port} is in use. Stop the program that uses it, or choose another with --port.`
        : `Cannot listen on ${host}, port ${port}: ${explainSystemError(error)}.`
    throw new ParaPanelError('unavailable', problem)
  })
  return server
}
