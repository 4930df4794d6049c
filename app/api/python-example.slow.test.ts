import { execFile, spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { promisify } from 'node:util'
import { mean } from 'simple-statistics'
import { expect, it, onTestFinished } from 'vitest'
import { callJson } from '@/scripts/dev/testing/call-json'
import { docExample } from '@/scripts/dev/testing/doc-example'
import { skipFor } from '@/scripts/dev/testing/needs'
import { Researcher } from '@/scripts/dev/testing/researcher'
import { startServer, waitFor } from '@/scripts/dev/testing/server'
import { beginAll } from '@/scripts/dev/testing/simulated-rater'
import { syntheticPairs } from '@/scripts/dev/testing/synthetic-pairs'

const python = ['python3', '/usr/bin/python3'].find(
  (name) => spawnSync(name, ['-c', 'import pandas, requests']).status === 0,
)

it.skipIf(!python && skipFor('Python with pandas and requests'))(
  'the manual’s Python script runs a study to its results',
  async () => {
    const server = await startServer({ database: 'embedded' })
    onTestFinished(server.stop)
    const { headers } = await Researcher.setUp(server)
    const { token } = await callJson<{ token: string }>(`${server.url}/api/v1/account/tokens`, headers, {
      name: 'Python',
    })
    const rows = syntheticPairs(8).map(
      ({ source, output }, index) => `${index},${index % 2 ? 'odd' : 'even'},${source},"${output}"`,
    )
    fs.writeFileSync(path.join(server.dataFolder, 'outputs.csv'), ['item,system,source,output', ...rows].join('\n'))

    const env = { ...process.env, PARAPANEL_URL: server.url, PARAPANEL_TOKEN: token, NO_PROXY: '127.0.0.1' }
    const script = promisify(execFile)(python!, ['-c', docExample('api.md', 'python')], { cwd: server.dataFolder, env })
    onTestFinished(() => void script.child.kill())
    let printed = ''
    script.child.stdout?.on('data', (text) => (printed += text))
    const tokens = () => [...printed.matchAll(/\/rate\/(\S+)\n/g)].map((match) => match[1])
    await Promise.race([script, waitFor('the raters’ links', () => tokens().length === 2)])
    const raters = await beginAll(server.url, tokens())
    for (const rater of raters) while (await rater.rate());

    const { stdout } = await script
    const scores = raters.flatMap(({ acknowledged }) =>
      acknowledged.flatMap((answer) => Object.values(answer.answers[0]) as number[]),
    )
    expect(stdout).toMatch(/criterion +cs +ld +oq\n.*\neven( +\d\.\d+){3}\nodd( +\d\.\d+){3}\n/)
    const [, count, average] = /(\d+) ratings with a mean of (\S+)/.exec(stdout) ?? []
    expect(Number(count)).toBe(8 * 2 * 3)
    expect(Number(average)).toBeCloseTo(mean(scores), 2)
  },
)
