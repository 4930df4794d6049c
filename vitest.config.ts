import os from 'node:os'
import { defaultExclude, defineConfig } from 'vitest/config'

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    include: ['{app,core,lib,inference,scripts,cypress}/**/*.test.ts'],
    // `npm test` sets this, unless it is given --all.
    exclude: [...defaultExclude, ...(process.env.PARAPANEL_QUICK_TESTS ? ['**/*.slow.test.ts'] : [])],
    // Vitest would leave one of two cores idle.
    maxWorkers: Math.max(2, os.availableParallelism() - 1),
    testTimeout: 300_000,
    hookTimeout: 300_000,
    // A developer's own DATABASE_URL must be out of every test's reach.
    env: {
      DATABASE_URL: '',
      PUBLIC_URL: '',
      NEXTAUTH_SECRET: 'a secret for tests, and for nothing else',
      LOG_LEVEL: 'error',
    },
  },
})
