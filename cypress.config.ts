import { defineConfig } from 'cypress'

export default defineConfig({
  e2e: {
    baseUrl: process.env.PUBLIC_URL ?? 'http://127.0.0.1:3000',
    supportFile: false,
    defaultCommandTimeout: 30_000,
    viewportWidth: 1280,
    viewportHeight: 900,
  },
})
