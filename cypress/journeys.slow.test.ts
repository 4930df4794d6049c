import path from 'node:path'
import { chromium } from 'playwright-core'
import { afterAll, beforeAll, describe, test } from 'vitest'
import { chromiumPath, lacks, sharedPath } from '@/scripts/dev/testing/needs'
import { startServer } from '@/scripts/dev/testing/server'
import { playJourney } from './drivers/playwright'
import { crowdWorker } from './journeys/crowd-worker'
import { keyboardAndOffline } from './journeys/keyboard-and-offline'
import { mainJob } from './journeys/main-job'
import { link } from './journeys/shared-steps'

// Two of the public file's items spell their source in two ways, which the import warns of.
const upload = (await lacks('shared'))
  ? { file: path.join(import.meta.dirname, 'fixtures/outputs.csv') }
  : { file: sharedPath('data/pairs/simplikert-outputs.csv'), afterImport: [link('Open the data set')] }

// A journey's own steps assert: each fails unless what it looks for is there.
describe.skipIf(await lacks('browser'))(
  'journeys, in Chromium and on the embedded database',
  { timeout: 300_000 },
  () => {
    let server
    let browser
    beforeAll(async () => {
      server = await startServer({ database: 'embedded' })
      browser = await chromium.launch({ executablePath: chromiumPath() })
    })
    afterAll(async () => {
      await browser?.close()
      await server?.stop()
    })

    test('from the first run to the exported report', () =>
      playJourney(browser, server.url, mainJob({ setupLink: server.setupLink, ...upload })))
    test('a crowd worker, from the link to the completion code', () => playJourney(browser, server.url, crowdWorker))
    test('by keyboard alone, and without the server', () => playJourney(browser, server.url, keyboardAndOffline))
  },
)
