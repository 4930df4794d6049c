import { defineConfig } from 'vitest/config'

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: { include: ['{app,lib,inference,scripts,cypress}/**/*.test.ts'], testTimeout: 120_000, hookTimeout: 180_000 },
})
