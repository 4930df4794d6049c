import { runTool } from './run-tool.js'
import { setUp } from './set-up.js'

await setUp()
runTool('vitest', ['run', ...process.argv.slice(2)])
