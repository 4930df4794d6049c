import { expect, onTestFinished, test } from 'vitest'
import { scratchDatabase } from '@/scripts/dev/testing/scratch-database'
import { withConnection } from '../db/connect'
import { knownMigrations, migrate } from '../db/migrate'

test('the articles of pairs that the first release mined become columns', async () => {
  const { url, drop } = await scratchDatabase()
  onTestFinished(drop)
  const query = async (sql: string) => (await withConnection(url, (client) => client.query(sql))).rows
  await migrate(
    url,
    knownMigrations().filter(({ name }) => name < '20261226091453'),
  )
  await query(`
    INSERT INTO "Project" (id, name) VALUES ('p', 'P');
    INSERT INTO "Dataset" (id, "projectId", name, lang) VALUES ('mined', 'p', 'M', 'en'), ('uploaded', 'p', 'U', 'en');
    INSERT INTO "Text" VALUES (1, 'p', 'hash', 'Text');
    INSERT INTO "Pair" VALUES (1, 1, 1);
    INSERT INTO "Source" VALUES (1, 'mined', '1', 1), (2, 'uploaded', '1', 1);
    INSERT INTO "System" VALUES (1, 'mined', 'mined'), (2, 'uploaded', 'a');
    INSERT INTO "Output" (id, "sourceId", "systemId", "pairId", detail)
    VALUES (1, 1, 1, 1, '{"sourceArticle": "a17", "outputArticle": "b3"}'), (2, 2, 2, 1, NULL)`)
  await migrate(url)
  expect(
    await query(`
      SELECT d."columnNames" AS names, i.columns AS source, o.columns AS output, i."references"
      FROM "Output" o JOIN "Source" i ON i.id = o."sourceId" JOIN "Dataset" d ON d.id = i."datasetId" ORDER BY o.id`),
  ).toEqual([
    {
      names: ['source_article', 'output_article'],
      source: { source_article: 'a17' },
      output: { output_article: 'b3' },
      references: [],
    },
    { names: [], source: null, output: null, references: [] },
  ])
})
