import { install } from './install.js'
import { runTool } from './run-tool.js'
import { ifStale, productFiles } from './sources.js'

// The files of this folder run before anything is installed, so they are plain JavaScript on Node's own modules.

export function generateClient() {
  // Generating needs no schema engine, but Prisma downloads one unless this names a file that exists.
  runTool('prisma', ['generate'], { env: { PRISMA_SCHEMA_ENGINE_BINARY: process.execPath }, quiet: true })
}

/** Does whichever of installing, generating, compiling and building is due. */
export async function setUp() {
  install()
  await ifStale('lib/db/generated', ['prisma/schema'], generateClient)

  const code = ['core', 'lib', 'inference', 'scripts']
  await ifStale('dist', code, async () => {
    const { compile } = await import('./compile.js')
    await compile(productFiles(code))
  })

  const pages = ['app', 'core', 'lib', 'inference', 'public', 'proxy.ts', 'next.config.js', 'postcss.config.js']
  await ifStale('.next', pages, () => {
    console.error('Building the pages, which takes a minute or two…')
    // Turbopack's output holds symbolic links, which `npm pack` leaves out.
    runTool('next', ['build', '--webpack'], { env: { NODE_ENV: 'production' }, quiet: true })
  })
}
