import { execFile } from 'node:child_process'
import { bin } from './server'

/** Runs the built `parapanel` to its end. */
export function runCommand(
  args: string[],
  env: Record<string, string> = {},
): Promise<{ status: unknown; stdout: string; stderr: string }> {
  const options = { env: { ...process.env, DATABASE_URL: '', NEXTAUTH_SECRET: '', ...env }, timeout: 100_000 }
  return new Promise((resolve) => {
    execFile(process.execPath, [bin, ...args], options, (error, stdout, stderr) =>
      resolve({ status: error ? error.code : 0, stdout, stderr }),
    )
  })
}
