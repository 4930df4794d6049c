import { expect, onTestFinished, test } from 'vitest'
import { scratchDatabase } from '@/scripts/dev/testing/scratch-database'
import { withConnection } from '../db/connect'
import { knownMigrations, migrate } from '../db/migrate'

test('scores that the first release displaced become variants, and its batches learn what they lack', async () => {
  const { url, drop } = await scratchDatabase()
  onTestFinished(drop)
  const query = async (sql: string) => (await withConnection(url, (client) => client.query(sql))).rows
  await migrate(
    url,
    knownMigrations().filter(({ name }) => name < '20261225210306_score_variants'),
  )
  await query(`
    INSERT INTO "Project" (id, name) VALUES ('p', 'P');
    INSERT INTO "Dataset" (id, "projectId", name, lang) VALUES ('d', 'p', 'D', 'en');
    INSERT INTO "Text" VALUES (1, 'p', 'hash', 'Text');
    INSERT INTO "Pair" VALUES (1, 1, 1);
    INSERT INTO "Source" VALUES (1, 'd', 'first', 1);
    INSERT INTO "System" VALUES (1, 'd', 'a');
    INSERT INTO "Output" VALUES (1, 1, 1, 1);
    INSERT INTO "Scorer" VALUES (1, 'llm-judge', 'good'), (2, 'llm-judge', 'fluent');
    INSERT INTO "Score" ("pairId", "scorerId", value, note) VALUES (1, 1, 4, NULL), (1, 2, NULL, 'Refused.');
    INSERT INTO "DatasetScorer" VALUES ('d', 'llm-judge', 2, '"Fluent?"');
    INSERT INTO "Batch" (id, "projectId", "datasetId", kind, title, status) VALUES ('b', 'p', 'd', 'score', 'B', 'done');
    INSERT INTO "BatchPart" (id, "batchId", stage, task, label, input, total, done, signature) VALUES
      (1, 'b', 0, 'score', 'Judge', '"Good?"', 1, 1, 'good'), (2, 'b', 0, 'score', 'Judge', '"Fluent?"', 1, 1, 'fluent')`)
  await migrate(url)
  expect(await query('SELECT "scorerId", request FROM "ScoreVariant" ORDER BY 1')).toEqual([
    { scorerId: 1, request: 'Good?' },
    { scorerId: 2, request: 'Fluent?' },
  ])
  expect(await query('SELECT "partId", item, note FROM "BatchFailure"')).toEqual([
    { partId: 2, item: 'first', note: 'Refused.' },
  ])
})
