import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { Argument, Command } from 'commander'
import { packageRoot } from '@/lib/package-root'
import manifest from '@/package.json'
import { runMainJob } from '../testing/main-job'
import { scratchFolder } from '../testing/scratch-database'
import { startServer } from '../testing/server'

function npm(cwd: string, ...args: string[]): void {
  const env = { ...process.env, ONNXRUNTIME_NODE_INSTALL: 'skip', CYPRESS_INSTALL_BINARY: '0' }
  execFileSync('npm', [...args, '--loglevel=error'], { cwd, env })
}

/** As root, the server runs as `nobody`, who may not write to what was installed. */
const asUser = process.getuid?.() === 0 ? ['setpriv', '--reuid=65534', '--regid=65534', '--clear-groups'] : []

async function check(from: 'tarball' | 'git', { node }: { node: string }): Promise<void> {
  const folder = scratchFolder()
  try {
    fs.chmodSync(folder, 0o755)
    fs.writeFileSync(path.join(folder, 'package.json'), '{}')
    const tarball = `./${manifest.name}-${manifest.version}.tgz`
    if (from === 'tarball') npm(packageRoot, 'pack', '--pack-destination', folder)
    const source = from === 'git' ? `git+${pathToFileURL(packageRoot)}` : tarball
    npm(folder, 'install', '--no-audit', '--no-fund', source)

    const dataFolder = path.join(folder, 'data')
    fs.mkdirSync(dataFolder)
    if (asUser.length > 0) fs.chownSync(dataFolder, 65534, 65534)
    const command = [...asUser, node, path.join(folder, 'node_modules/.bin/parapanel')]
    const server = await startServer({ database: 'embedded', dataFolder, command, env: { HOME: dataFolder } })
    const { report } = await runMainJob(server).finally(server.stop)
    const complaints = server.output().match(/^.*"level":"(warn|error)".*$/gm)
    if (complaints || report.sample.ratings !== 90 || report.metrics.length === 0)
      throw new Error(`The main job went wrong.\n${server.output()}`)
    const version = execFileSync(node, ['--version'], { encoding: 'utf8' }).trim()
    console.log(`Installed from ${from}, ParaPanel ran the main job on Node ${version}.`)
  } finally {
    fs.rmSync(folder, { recursive: true })
  }
}

await new Command('npm run check:install --')
  .description('Installs ParaPanel in a new folder, as a user would, and runs the main job there.')
  .addArgument(
    new Argument('[from]', 'the built checkout, or its last commit').choices(['tarball', 'git']).default('tarball'),
  )
  .option('--node <path>', 'the Node that runs the server', process.execPath)
  .action(check)
  .parseAsync()
