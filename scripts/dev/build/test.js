import { runTool } from './run-tool.js'
import { setUp } from './set-up.js'

const args = process.argv.slice(2)
const all = args.includes('--all')

await setUp()
if (!all) console.error('Leaving out *.slow.test.ts and tests that download a model. `npm test -- --all` adds them.')
runTool('vitest', ['run', ...args.filter((arg) => arg !== '--all')], { env: { PARAPANEL_QUICK_TESTS: all ? '' : '1' } })
