import { execFileSync, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import https from 'node:https'
import path from 'node:path'
import { expect, it, onTestFinished } from 'vitest'
import { send } from '../dev/testing/call-json'
import { docExample } from '../dev/testing/doc-example'
import { runMainJob } from '../dev/testing/main-job'
import { lacks, skipFor } from '../dev/testing/needs'
import { signIn } from '../dev/testing/researcher'
import { scratchFolder } from '../dev/testing/scratch-database'
import { bin, freePort, startServer, waitFor } from '../dev/testing/server'
import { syntheticPairs } from '../dev/testing/synthetic-pairs'

const nginx = ['nginx', '/usr/sbin/nginx'].find((name) => spawnSync(name, ['-v']).status === 0)
const skip =
  (await lacks('postgres')) ||
  ((!nginx || spawnSync('openssl', ['version']).status !== 0) && skipFor('nginx and openssl'))

/** Runs the manual's nginx block before the given servers, with a certificate that this process trusts. */
async function startProxy(url: string, servers: string[]): Promise<void> {
  const folder = scratchFolder()
  const request =
    'req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=test -addext subjectAltName=IP:127.0.0.1'
  execFileSync('openssl', request.split(' '), { cwd: folder, stdio: 'ignore' })
  https.globalAgent.options.ca = fs.readFileSync(path.join(folder, 'fullchain.pem'))
  const block = docExample('operations.md', 'nginx')
    .replace('listen 443', `listen ${new URL(url).host}`)
    .replaceAll('/etc/ssl/panel', folder)
    .replace('127.0.0.1:3000;', 'parapanel;')
  const upstream = servers.map((server) => `server ${new URL(server).host};`).join(' ')
  const scratch = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi']
    .map((use) => `${use}_temp_path ${use};`)
    .join(' ')
  const main = 'daemon off; master_process off; pid pid; events {}'
  fs.writeFileSync(
    path.join(folder, 'nginx.conf'),
    `${main} http { access_log off; ${scratch} upstream parapanel { ${upstream} } ${block} }`,
  )
  const proxy = spawn(nginx!, ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], { stdio: 'inherit' })
  const exited = once(proxy, 'exit')
  onTestFinished(async () => {
    proxy.kill()
    await exited
    fs.rmSync(folder, { recursive: true })
  })
  await waitFor('nginx', () =>
    send(`${url}/api/health`, {}).then(
      (reply) => reply.resume(),
      () => false,
    ),
  )
}

it.skipIf(skip)('two web servers behind an HTTPS proxy, and a worker apart from them, run the main job', async () => {
  const url = `https://127.0.0.1:${await freePort()}`
  const env = { PUBLIC_URL: url, TRUST_PROXY: 'true', NEXTAUTH_SECRET: 'the secret that both servers share' }
  const first = await startServer({ database: 'postgres', env, args: ['--no-worker'] })
  onTestFinished(first.stop)
  const DATABASE_URL = first.databaseUrl
  const second = await startServer({ database: 'postgres', env: { ...env, DATABASE_URL }, args: ['--no-worker'] })
  onTestFinished(second.stop)
  const worker = spawn(process.execPath, [bin, 'worker'], {
    env: { ...process.env, DATABASE_URL, NEXTAUTH_SECRET: '' },
  })
  const exited = once(worker, 'exit')
  onTestFinished(async () => void (worker.kill(), await exited))
  await startProxy(url, [first.url, second.url])

  const { researcher, links, report } = await runMainJob({ url, setupLink: second.setupLink })
  expect(report.sample.ratings).toBe(90)
  expect(links[0].startsWith(`${url}/rate/`)).toBe(true)
  expect(await signIn(url)).toContainEqual(
    expect.stringMatching(/^__Secure-next-auth.session-token=.*HttpOnly; Secure/),
  )
  // Beyond what nginx and Next.js would each let through by default.
  expect(await researcher.upload('large', syntheticPairs(400, { words: 2500 }))).toMatchObject({ outputs: 400 })
})
