import fs from 'node:fs'
import path from 'node:path'
import { root, run } from './run-tool.js'

/**
 * @param {string} file
 * @returns {Record<string, { version: string, optional?: boolean, devOptional?: boolean }>}
 */
const packagesIn = (file) => (fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')).packages : {})

/** Installs the packages, unless npm's record of what it installed already matches the lock file. */
export function install() {
  const installed = packagesIn(path.join(root, 'node_modules/.package-lock.json'))
  const wanted = Object.entries(packagesIn(path.join(root, 'package-lock.json')))
  if (wanted.every(([name, { version, optional }]) => !name || optional || installed[name]?.version === version)) return

  console.error('Installing packages…')
  // No package needs its install script, and several would download from outside the registry.
  const args = ['ci', '--ignore-scripts', '--include=dev', '--no-audit', '--no-fund', '--loglevel=error']
  const npm = process.env.npm_execpath
  if (npm?.endsWith('npm-cli.js')) run(process.execPath, [npm, ...args], { quiet: true })
  else run('npm', args, { quiet: true })
}
