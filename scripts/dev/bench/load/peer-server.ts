import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import path from 'node:path'
import { promisify } from 'node:util'
import { waitFor } from '../../testing/server'

/** A Python environment, and the folder and variables that its programs run with. */
export class Peer {
  private readonly options

  constructor(
    private readonly environment: string,
    cwd: string,
    env: Record<string, string>,
  ) {
    this.options = { cwd, env: { ...process.env, ...env } }
  }

  async run(program: string, args: string[]): Promise<string> {
    return (await promisify(execFile)(path.resolve(this.environment, 'bin', program), args, this.options)).stdout.trim()
  }

  version(name: string): Promise<string> {
    return this.run('python', ['-c', `import importlib.metadata as m; print(m.version("${name}"))`])
  }

  /** Starts a server, waits until it answers at `url`, and gives the function that stops it. */
  async serve(program: string, args: string[], url: string): Promise<() => Promise<void>> {
    const server = spawn(path.resolve(this.environment, 'bin', program), args, { ...this.options, stdio: 'ignore' })
    const exited = once(server, 'exit')
    await waitFor(program, () => server.exitCode !== null || fetch(url, { redirect: 'manual' }).catch(() => false))
    if (server.exitCode !== null) throw new Error(`${program} did not start`)
    return async () => {
      server.kill('SIGTERM')
      await exited
    }
  }
}
