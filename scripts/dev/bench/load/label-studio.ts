import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { withConnection } from '@/lib/db/connect'
import { callJson, HttpError } from '../../testing/call-json'
import { startCluster } from '../../testing/postgres-cluster'
import { scratchFolder } from '../../testing/scratch-database'
import { freePort } from '../../testing/server'
import { Peer } from './peer-server'
import { criteria, RATERS_PER_ITEM, type Platform, type Step, type Workload } from './platform'

/** Left alone, Label Studio reports to its makers and asks the package index for updates. */
const offline = {
  LABEL_STUDIO_SENTRY_DSN: '',
  LABEL_STUDIO_FRONTEND_SENTRY_DSN: '',
  LABEL_STUDIO_COLLECT_ANALYTICS: 'false',
  LABEL_STUDIO_LATEST_VERSION_CHECK: 'false',
  LABEL_STUDIO_FEATURE_FLAGS_OFFLINE: 'true',
}

async function rater(url: string, project: number, cookie: string): Promise<Step> {
  const next = () =>
    callJson<{ id: number }>(`${url}/api/projects/${project}/next/`, { cookie }).catch((error: unknown) => {
      if (error instanceof HttpError && error.status === 404) return undefined
      throw error
    })
  const result = criteria.map((name) => ({ from_name: name, to_name: 'output', type: 'rating', value: { rating: 4 } }))
  let task = await next()
  return async () => {
    await callJson(`${url}/api/tasks/${task?.id}/annotations/`, { cookie }, { result, lead_time: 3, project })
    task = await next()
    return task !== undefined
  }
}

/** Label Studio as it is deployed for many users: on Postgres, with a worker process for each core and one more. */
export async function startLabelStudio(environment: string, workload: Workload): Promise<Platform> {
  const [folder, cluster, port] = [scratchFolder(), await startCluster(), await freePort()]
  const cleanUp = () => cluster.remove().then(() => fs.rmSync(folder, { recursive: true }))
  const peer = new Peer(environment, folder, {
    ...offline,
    BASE_DATA_DIR: folder,
    XDG_CONFIG_HOME: folder,
    XDG_DATA_HOME: folder,
    DJANGO_SETTINGS_MODULE: 'label_studio.core.settings.label_studio',
    DJANGO_DB: 'default',
    POSTGRE_HOST: '127.0.0.1',
    POSTGRE_PORT: new URL(cluster.url).port,
    LOG_LEVEL: 'ERROR',
    INACTIVITY_SESSION_TIMEOUT_ENABLED: '0',
  })
  try {
    fs.writeFileSync(
      path.join(folder, 'job.json'),
      JSON.stringify({ ...workload, criteria, ratersPerItem: RATERS_PER_ITEM }),
    )
    const printed = await peer.run('python', [
      path.join(import.meta.dirname, '../peers/label_studio_project.py'),
      'job.json',
    ])
    const { project, cookies }: { project: number; cookies: string[] } = JSON.parse(
      printed.slice(printed.lastIndexOf('\n') + 1),
    )
    await withConnection(cluster.url, (client) => client.query('ANALYZE'))

    const url = `http://127.0.0.1:${port}`
    const source = await peer.run('python', ['-c', 'import label_studio; print(label_studio.__path__[0])'])
    const workers = String(os.availableParallelism() + 1)
    const args = ['--bind', `127.0.0.1:${port}`, '--workers', workers, '--pythonpath', source, '--preload', 'core.wsgi']
    const stop = await peer.serve('gunicorn', args, `${url}/health`)
    const raters = await Promise.all(cookies.map((cookie) => rater(url, project, cookie))).catch(
      async (error: unknown) => {
        await stop()
        throw error
      },
    )
    const count = `SELECT sum(n)::int AS answers, count(*) FILTER (WHERE n > ${RATERS_PER_ITEM})::int AS overfull
      FROM (SELECT count(*) AS n FROM task_completion GROUP BY task_id) AS tasks`
    return {
      name: `Label Studio ${await peer.version('label-studio')}`,
      raters,
      stored: () => withConnection(cluster.url, async (client) => (await client.query(count)).rows[0]),
      stop: () => stop().then(cleanUp),
    }
  } catch (error) {
    await cleanUp()
    throw error
  }
}
