import fs from 'node:fs'
import path from 'node:path'
import { migrationsFolder } from '@/lib/db/migrate'
import { diffMigrations } from './diff-schema'

const name = process.argv[2] ?? ''
if (!/^[a-z0-9_]+$/.test(name)) {
  console.error('Name the migration in lower case, as in: npm run db:migration -- add_rater_notes')
  process.exit(2)
}

const sql = await diffMigrations()
if (sql) {
  const time = new Date().toISOString().replace(/\D/g, '').slice(0, 14)
  const file = path.join(migrationsFolder, `${time}_${name}`, 'migration.sql')
  fs.mkdirSync(path.dirname(file))
  fs.writeFileSync(file, sql)
  console.log(`Wrote ${path.relative('.', file)}. Read it before you commit it: a renamed column is dropped and added.`)
} else {
  console.log('The migrations already match the schema.')
}
