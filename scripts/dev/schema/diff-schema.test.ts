import { expect, it } from 'vitest'
import { diffMigrations, schemaFiles } from './diff-schema'

it('finds a model that the migrations lack, and nothing else', async () => {
  const extra = { path: 'extra.prisma', content: 'model Extra {\n  id Int @id\n}\n' }
  const statements = (await diffMigrations([...schemaFiles(), extra])).split(';').filter((text) => text.trim())
  expect(statements).toEqual([expect.stringContaining('CREATE TABLE "Extra"')])
})
