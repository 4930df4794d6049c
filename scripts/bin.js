#!/usr/bin/env node
import fs from 'node:fs'
import './check-node.js'

if (fs.statSync('.env', { throwIfNoEntry: false })?.isFile()) process.loadEnvFile('.env')
// These libraries report their use to their makers unless told not to.
Object.assign(process.env, { NEXT_TELEMETRY_DISABLED: '1', CHECKPOINT_DISABLE: '1', ORT_DISABLE_TELEMETRY: '1' })

const cli = new URL('../dist/scripts/cli/main.js', import.meta.url)
if (!fs.existsSync(cli)) {
  console.error('parapanel: This checkout has not been built. Run `npm run build` in it.')
  process.exit(2)
}
await import(cli.href)
