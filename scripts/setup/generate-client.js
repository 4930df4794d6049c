import { runTool } from './run-tool.js'

// Generating needs no schema engine, but Prisma downloads one unless this names a file that exists.
runTool('prisma', ['generate', '--no-hints'], { PRISMA_SCHEMA_ENGINE_BINARY: process.execPath })
