import { diffMigrations } from './diff-schema'

const missing = await diffMigrations()
if (missing) {
  console.error(`The migrations lack these changes. Add them with \`npm run db:migration -- NAME\`.\n\n${missing}`)
  process.exitCode = 1
} else {
  console.log('The migrations match the schema.')
}
