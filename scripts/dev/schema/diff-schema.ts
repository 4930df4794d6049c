import fs from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'
import { PrismaPg } from '@prisma/adapter-pg'
import { bindMigrationAwareSqlAdapterFactory, ColumnTypeEnum, type SqlQuery } from '@prisma/driver-adapter-utils'
import type { SchemaContainer, SchemaEngine } from '@prisma/schema-engine-wasm'
import pg from 'pg'
import { migrate } from '@/lib/db/migrate'
import { packageRoot } from '@/lib/package-root'
import { scratchDatabase } from '../testing/scratch-database'

export function schemaFiles(): SchemaContainer[] {
  const folder = path.join(packageRoot, 'prisma/schema')
  const names = fs.readdirSync(folder).filter((name) => name.endsWith('.prisma'))
  return names.map((name) => ({ path: name, content: fs.readFileSync(path.join(folder, name), 'utf8') }))
}

/** Prisma's schema engine in WebAssembly, which unlike the native one comes from the package registry. */
async function loadEngine(): Promise<typeof SchemaEngine> {
  const glue = (await import('@prisma/schema-engine-wasm/schema_engine_bg')) as unknown as WebAssembly.ModuleImports & {
    SchemaEngine: typeof SchemaEngine
    __wbg_set_wasm(exports: WebAssembly.Exports): void
  }
  const entry = createRequire(import.meta.url).resolve('@prisma/schema-engine-wasm')
  const bytes = fs.readFileSync(path.join(path.dirname(entry), 'schema_engine_bg.wasm'))
  const { instance } = await WebAssembly.instantiate(bytes, { './schema_engine_bg.js': glue })
  Object.assign(globalThis, { PRISMA_WASM_PANIC_REGISTRY: { set_message: console.error } })
  glue.__wbg_set_wasm(instance.exports)
  ;(instance.exports.__wbindgen_start as () => void)()
  return glue.SchemaEngine
}

let engine: ReturnType<typeof loadEngine> | undefined

const oids = { char: 18, name: 19, text: 25, charArray: 1002, nameArray: 1003, textArray: 1009 }
const readAs = {
  [oids.char]: oids.text,
  [oids.name]: oids.text,
  [oids.charArray]: oids.textArray,
  [oids.nameArray]: oids.textArray,
}

/** The engine reads the system catalogue, some of whose column types Prisma's adapter does not know. */
function catalogueAdapter(pool: pg.Pool): PrismaPg {
  const charColumns = new Set<string>()
  const query = pool.query.bind(pool)
  Object.assign(pool, {
    async query(config: pg.QueryConfig, values?: unknown[]) {
      const getTypeParser = (oid: number) => (config.types ?? pg.types).getTypeParser(readAs[oid] ?? oid, 'text')
      const result = await query({ ...config, types: { getTypeParser } }, values)
      for (const field of result.fields ?? []) {
        if (field.dataTypeID === oids.char) charColumns.add(field.name)
        field.dataTypeID = readAs[field.dataTypeID] ?? field.dataTypeID
      }
      return result
    },
  })
  const factory = new PrismaPg(pool)
  const connect = factory.connect.bind(factory)
  return Object.assign(factory, {
    async connect() {
      const adapter = await connect()
      const queryRaw = adapter.queryRaw.bind(adapter)
      return Object.assign(adapter, {
        async queryRaw(sql: SqlQuery) {
          charColumns.clear()
          const result = await queryRaw(sql)
          const isChar = (column: number) => charColumns.has(result.columnNames[column])
          return {
            ...result,
            columnTypes: result.columnTypes.map((type, i) => (isChar(i) ? ColumnTypeEnum.Character : type)),
          }
        },
      })
    },
  })
}

/** The SQL that would give the database at `url` the schema in `files`. Empty if it has that schema. */
export async function diffDatabase(url: string, files = schemaFiles()): Promise<string> {
  const Engine = await (engine ??= loadEngine())
  const pool = new pg.Pool({ connectionString: url })
  try {
    const datamodels = files.map((file): [string, string] => [file.path, file.content])
    const adapter = bindMigrationAwareSqlAdapterFactory(catalogueAdapter(pool))
    const { exitCode, stdout } = await (
      await Engine.new({ datamodels }, () => {}, adapter)
    ).diff({
      from: { tag: 'schemaDatasource', files, configDir: '.' },
      to: { tag: 'schemaDatamodel', files },
      script: true,
      exitCode: true,
      filters: { externalTables: [], externalEnums: [] },
    })
    return exitCode === 0 ? '' : `${stdout?.trim()}\n`
  } finally {
    await pool.end()
  }
}

/** The SQL that the migrations lack to arrive at the schema in `files`. */
export async function diffMigrations(files = schemaFiles()): Promise<string> {
  const database = await scratchDatabase()
  try {
    await migrate(database.url)
    return await diffDatabase(database.url, files)
  } finally {
    await database.drop()
  }
}
