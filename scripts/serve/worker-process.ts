import os from 'node:os'
import type { WorkerOptions } from '@/lib/batches/start-worker'
import { runService } from './service'

// Raters come first. Threads inherit this, so it precedes the loading of anything that starts one.
os.setPriority(Math.max(os.getPriority(), os.constants.priority.PRIORITY_BELOW_NORMAL))

await runService(async () => {
  const { startWorker } = await import('@/lib/batches/start-worker')
  const { diagnose } = await import('@/inference/doctor/diagnose')
  return startWorker({ device: process.argv[2] as WorkerOptions['device'], diagnose })
})
