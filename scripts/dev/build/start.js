import { setUp } from './set-up.js'

await setUp()
process.argv.splice(2, 0, 'serve')
await import('../../bin.js')
