// Has a built checkout, by default this one, store a simulated project, and keeps its files and replies for the tests.
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { buffer } from 'node:stream/consumers'
import zlib from 'node:zlib'
import { packageRoot } from '@/lib/package-root'
import { callJson } from '../testing/call-json'
import { Researcher } from '../testing/researcher'
import { scratchFolder } from '../testing/scratch-database'
import { startServer } from '../testing/server'
import { fillServer } from './fill-server'
import { commandsOf, methodsOf, routesOf, settingsOf, type Interface } from './interface'
import { readBack, storedPaths } from './read-back'

const checkout = path.resolve(process.argv[2] ?? packageRoot)
const { version } = JSON.parse(fs.readFileSync(path.join(checkout, 'package.json'), 'utf8'))
const target = path.join(import.meta.dirname, 'fixtures', version)
if (fs.existsSync(target)) {
  console.error(`${target} exists, and a release's files must not change. Raise the version first.`)
  process.exit(2)
}

const bin = path.join(checkout, 'scripts/bin.js')
const [made, dataFolder] = [scratchFolder(), scratchFolder()]
const file = (name: string) => path.join(made, name)
const parapanel = (...args: string[]) =>
  execFileSync(process.execPath, [bin, ...args], {
    encoding: 'utf8',
    cwd: made,
    env: { ...process.env, DATABASE_URL: '' },
  })

/** The widest window lets Postgres's three nearly equal databases share their bytes. */
const compress = (bytes: string | Buffer) =>
  zlib.brotliCompressSync(bytes, {
    params: { [zlib.constants.BROTLI_PARAM_QUALITY]: 10, [zlib.constants.BROTLI_PARAM_LGWIN]: 24 },
  })

const lineByLine = (calls: Interface) =>
  `{\n${Object.entries(calls)
    .map(([call, inputs]) => `${JSON.stringify(call)}: ${JSON.stringify(inputs)}`)
    .join(',\n')}\n}\n`

const server = await startServer({ database: 'embedded', dataFolder, command: [process.execPath, bin] })
try {
  const stored = await fillServer(server)
  const researcher = await Researcher.signIn(server.url)
  const download = async (name: string, address: string) =>
    fs.writeFileSync(file(name), await buffer(await researcher.download(`/studies/${stored.studyId}${address}`)))
  await download('study.json', '/file')
  await download('bundle.zip', '/exports/bundle.zip')
  const expected = {
    stored,
    replies: await readBack(researcher.projectUrl, stored.apiToken, storedPaths(stored)),
    bundleReport: JSON.parse(parapanel('analyze', 'bundle.zip', '--json')),
  }
  fs.writeFileSync(file('expected.json.br'), compress(JSON.stringify(expected)))

  const calls = {
    ...routesOf(await callJson(`${server.url}/api/v1/openapi.json`, {})),
    ...methodsOf(await callJson(`${server.url}/api/v1/methods`, researcher.headers)),
    ...(await commandsOf(async (words) => parapanel(...words, '--help'))),
    ...settingsOf(checkout),
  }
  fs.writeFileSync(file('interface.json'), lineByLine(calls))

  parapanel('backup', 'backup.gz', '--data', dataFolder)
  await server.pause()
  const archive = execFileSync('tar', ['-cf', '-', '.'], { cwd: dataFolder, maxBuffer: 2 ** 30 })
  fs.writeFileSync(file('data-folder.tar.br'), compress(archive))
  fs.cpSync(made, target, { recursive: true })
  console.log(`Wrote ${path.relative('.', target)}.`)
} finally {
  await server.stop()
  for (const folder of [made, dataFolder]) fs.rmSync(folder, { recursive: true })
}
