import { openEmbedded } from '@/lib/db/embedded/open-embedded'
import { runService } from './service'

await runService(async () => {
  // The supervisor sets DATABASE_URL once the first of these processes has chosen it.
  const { url, close } = await openEmbedded(process.argv[2], process.env.DATABASE_URL || undefined)
  return { url, stop: close }
})
