import type pg from 'pg'

export interface Table {
  name: string
  columns: { name: string; type: string }[]
}

/** Where a role may create no schema, pg-boss keeps these beside our tables, with a partition of `job` for each queue. */
const QUEUE_TABLES = `('archive', 'job', 'queue', 'schedule', 'subscription', 'version')`

/** The application's tables as the database has them now, so that a backup needs no list of its own to keep up. */
export async function listTables(client: pg.Client): Promise<Table[]> {
  const { rows } = await client.query<Table>(`
    SELECT relname AS name,
      json_agg(json_build_object('name', attname, 'type', format_type(atttypid, atttypmod)) ORDER BY attnum) AS columns
    FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
    WHERE relnamespace = current_schema()::regnamespace AND relkind = 'r' AND relname <> '_prisma_migrations'
      AND relname NOT IN ${QUEUE_TABLES} AND NOT relispartition
      AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
    GROUP BY relname ORDER BY relname`)
  return rows
}

/** The last value of every sequence that has been used. */
export async function readSequences(client: pg.Client): Promise<Record<string, string>> {
  const { rows } = await client.query<{ name: string; value: string }>(`
    SELECT sequencename AS name, last_value::text AS value FROM pg_sequences
    WHERE schemaname = current_schema() AND last_value IS NOT NULL`)
  return Object.fromEntries(rows.map(({ name, value }) => [name, value]))
}

/** Runs `load` without foreign keys, so that tables may come in any order. Putting the keys back checks every row. */
export async function withoutForeignKeys<T>(client: pg.Client, load: () => Promise<T>): Promise<T> {
  const { rows: keys } = await client.query<{ drop: string; add: string }>(`
    SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname) AS drop,
      format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) AS add
    FROM pg_constraint WHERE contype = 'f' AND connamespace = current_schema()::regnamespace
      AND (SELECT relname FROM pg_class WHERE oid = confrelid) NOT IN ${QUEUE_TABLES}`)
  for (const { drop } of keys) await client.query(drop)
  const result = await load()
  for (const { add } of keys) await client.query(add)
  return result
}
