import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { mkdir, readFile, writeFile } from 'node:fs/promises'
import path from 'node:path'
import { createInterface } from 'node:readline'
import { Command } from 'commander'
import { ParaPanelError } from '@/core/error'
import { modelsFolder } from '@/inference/onnx/store/names'
import { commaList, wholeNumber } from './terminal/options'
import { print } from './terminal/output'
import { inform } from './terminal/progress'

export const command = new Command('languagetool')
  .option('--port <n>', 'the port to listen on', wholeNumber(1), 8081)
  .option('--languages <a,b>', 'languages besides English and German, such as fr,nl', commaList, [])
  .action(({ port, languages }: { port: number; languages: string[] }) => runLanguageTool(port, languages))

const VERSION = '6.6'
/** The server does not start without Spanish, Catalan and Portuguese, which its language detector refers to. */
const LANGUAGES = ['en', 'de', 'es', 'ca', 'pt']

const dependency = (artifact: string, more = '') =>
  `<dependency><groupId>org.languagetool</groupId><artifactId>${artifact}</artifactId><version>${VERSION}</version>${more}</dependency>`

const pom = (languages: string[]) => `<project>
<modelVersion>4.0.0</modelVersion><groupId>parapanel</groupId><artifactId>languagetool</artifactId><version>1</version>
<dependencies>
${dependency('languagetool-server', '<exclusions><exclusion><groupId>*</groupId><artifactId>language-all</artifactId></exclusion></exclusions>')}
${languages.map((lang) => dependency(`language-${lang}`)).join('\n')}
</dependencies>
</project>
`

function requireJava(): void {
  const found = /version "(\d+)/.exec(spawnSync('java', ['-version'], { encoding: 'utf8' }).stderr ?? '')?.[1]
  if (Number(found) >= 17) return
  throw new ParaPanelError(
    'unavailable',
    `LanguageTool needs Java 17 or later, and ${found ? 'an older one' : 'none'} is on the PATH.`,
  )
}

/** The server's jars. Maven fetches them once, so its mirrors, proxies and checksums apply. */
async function classPath(languages: string[]): Promise<string> {
  const folder = path.join(modelsFolder(), '..', 'languagetool', [VERSION, ...languages].join('-'))
  const read = () => readFile(path.join(folder, 'classpath'), 'utf8').catch(() => '')
  if ((await read()).split(path.delimiter).every(existsSync)) return read()

  inform(`Fetching LanguageTool ${VERSION} with Maven, once.`)
  await mkdir(folder, { recursive: true })
  await writeFile(path.join(folder, 'pom.xml'), pom(languages))
  const args = [
    '--batch-mode',
    '--quiet',
    '--strict-checksums',
    'dependency:build-classpath',
    '-Dmdep.outputFile=classpath',
  ]
  // On Windows, mvn is a batch file.
  const maven = spawnSync('mvn', args, { cwd: folder, stdio: ['ignore', 2, 2], shell: process.platform === 'win32' })
  if (maven.error)
    throw new ParaPanelError('unavailable', 'Fetching LanguageTool needs Maven, and mvn is not on the PATH.')
  if (maven.status !== 0)
    throw new ParaPanelError('unavailable', 'Maven could not fetch LanguageTool. Its messages are above.')
  return read()
}

/** Runs the server until Ctrl-C. It answers this machine only. */
async function runLanguageTool(port: number, moreLanguages: string[]): Promise<void> {
  const wrong = moreLanguages.find((lang) => !/^[a-z]{2,3}$/.test(lang))
  if (wrong) throw new ParaPanelError('invalid', `"${wrong}" is not a language code, such as fr.`)
  requireJava()
  const jars = await classPath([...new Set([...LANGUAGES, ...moreLanguages.toSorted()])])
  const server = spawn('java', ['-Xmx2g', '-cp', jars, 'org.languagetool.server.HTTPServer', '--port', String(port)], {
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  let stopping = false
  for (const signal of ['SIGINT', 'SIGTERM'] as const) {
    process.on(signal, () => {
      stopping = true
      server.kill()
    })
  }
  const exited = once(server, 'exit')
  // The server logs every check, which nobody needs to see.
  for await (const line of createInterface(server.stdout)) {
    if (line.includes('Server started'))
      await print(`LanguageTool is ready. Set LANGUAGETOOL_URL=http://127.0.0.1:${port}`)
    else if (/\bERROR\b/.test(line)) inform(line)
  }
  await exited
  if (!stopping)
    throw new ParaPanelError('unavailable', `LanguageTool stopped. Is port ${port} in use? --port names another.`)
}
