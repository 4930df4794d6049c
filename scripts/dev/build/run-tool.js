import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import '../../check-node.js'

export const root = path.resolve(import.meta.dirname, '../../..')

/** These tools report their use to their makers unless told not to. */
const noTelemetry = {
  NEXT_TELEMETRY_DISABLED: '1',
  CHECKPOINT_DISABLE: '1',
  CYPRESS_CRASH_REPORTS: '0',
  ORT_DISABLE_TELEMETRY: '1',
}

/**
 * @typedef {object} RunOptions
 * @property {Record<string, string>} [env]
 * @property {boolean} [quiet] Show the program's output only if it fails.
 */

/**
 * Runs a program in the project's folder. If it fails, this process ends the same way.
 * @param {string} program
 * @param {string[]} args
 * @param {RunOptions} [options]
 */
export function run(program, args, { env, quiet } = {}) {
  const { status, error, stdout, stderr } = spawnSync(program, args, {
    cwd: root,
    stdio: quiet ? 'pipe' : 'inherit',
    encoding: 'utf8',
    maxBuffer: 1 << 26,
    env: { ...process.env, ...noTelemetry, ...env },
  })
  if (error) throw error
  if (status === 0) return
  if (quiet) console.error(stdout + stderr)
  process.exit(status ?? 1)
}

/**
 * Runs the command of an installed package.
 * @param {string} name
 * @param {string[]} args
 * @param {RunOptions} [options]
 */
export function runTool(name, args, options) {
  const folder = path.join(root, 'node_modules', name)
  const { bin } = JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'))
  run(process.execPath, [path.join(folder, typeof bin === 'string' ? bin : bin[name]), ...args], options)
}
