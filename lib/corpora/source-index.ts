import type { Prisma, Tx } from '../db/client'
import type { Columns } from './dataset-columns'

export interface IndexedOutput {
  id: number
  columns: Columns
}

export interface IndexedSource {
  /** None until it has been saved. */
  id?: number
  item: string
  textId: number
  /** The pair of each system's output. */
  pairs: Map<number, number>
  /** Those of its outputs that have been saved, by system. */
  outputs: Map<number, IndexedOutput>
  references: string[]
  columns: Columns
  detail?: Prisma.InputJsonValue
}

type StoredSource = Omit<IndexedSource, 'pairs' | 'outputs'> & {
  outputs: [systemId: number, pairId: number, id: number, columns: Columns | null][]
}

/** The sources of a data set that one chunk of an import touches: those that are stored, and those that it adds. */
export class SourceIndex {
  private readonly byItem = new Map<string, IndexedSource>()
  private readonly byText = new Map<number, IndexedSource[]>()
  private lastNumber?: number
  private firstAdded = Infinity

  /** The transaction of the chunk that was loaded last. */
  private tx!: Tx

  constructor(private readonly datasetId: string) {}

  /** Forgets the last chunk's sources, and loads those with these items or texts. */
  async load(tx: Tx, items: string[], textIds: number[]): Promise<void> {
    this.tx = tx
    this.byItem.clear()
    this.byText.clear()
    const rows = await this.tx.$queryRaw<StoredSource[]>`
      SELECT i.*, (
        SELECT coalesce(json_agg(json_build_array("systemId", "pairId", id, columns)), '[]') FROM "Output" WHERE "sourceId" = i.id
      ) AS outputs
      FROM (
        SELECT one.id FROM unnest(${[...new Set(items)]}::text[]) AS wanted(item), LATERAL (
          SELECT id FROM "Source" WHERE "datasetId" = ${this.datasetId} AND item = wanted.item LIMIT 1
        ) AS one
        UNION
        SELECT id FROM unnest(${[...new Set(textIds)]}::int[]) AS wanted(text), LATERAL (
          SELECT id, "datasetId" FROM "Source" WHERE "textId" = wanted.text OFFSET 0
        ) AS equal WHERE "datasetId" = ${this.datasetId}
      ) AS found, LATERAL (
        SELECT id, item, "textId", "references", coalesce(columns, '{}') AS columns FROM "Source" WHERE id = found.id LIMIT 1
      ) i ORDER BY i.id`
    for (const { outputs, ...row } of rows) {
      this.remember({
        ...row,
        pairs: new Map(outputs.map(([systemId, pairId]) => [systemId, pairId])),
        outputs: new Map(outputs.map(([systemId, , id, columns]) => [systemId, { id, columns: columns ?? {} }])),
      })
    }
  }

  /** Whether this import has added it. */
  isNew({ id = Infinity }: IndexedSource): boolean {
    return id >= this.firstAdded
  }

  withItem(item: string): IndexedSource | undefined {
    return this.byItem.get(item)
  }

  withText(textId: number): IndexedSource[] {
    return this.byText.get(textId) ?? []
  }

  /** Without an item, the source gets the next number after all that the data set uses. */
  async add(item: string | undefined, textId: number, detail?: Prisma.InputJsonValue): Promise<IndexedSource> {
    if (item !== undefined && this.lastNumber !== undefined && /^\d{1,15}$/.test(item)) {
      this.lastNumber = Math.max(this.lastNumber, Number(item))
    }
    return this.remember({
      item: item ?? (await this.nextNumber()),
      textId,
      detail,
      pairs: new Map(),
      outputs: new Map(),
      references: [],
      columns: {},
    })
  }

  /** Stores the added sources and gives them their ids. Returns how many there were. */
  async save(): Promise<number> {
    const added = [...this.byItem.values()].filter((source) => source.id === undefined)
    const fields = added.map(({ item, textId, detail, references, columns }) => ({
      item,
      textId,
      detail,
      references,
      columns,
    }))
    const rows = await this.tx.$queryRaw<{ id: number; item: string }[]>`
      INSERT INTO "Source" ("datasetId", item, "textId", detail, "references", columns)
      SELECT ${this.datasetId}, item, "textId", detail, "references", nullif(columns, '{}')
      FROM json_to_recordset(${JSON.stringify(fields)}::json)
        AS added(item text, "textId" int, detail jsonb, "references" text[], columns jsonb)
      RETURNING id, item`
    for (const { id, item } of rows) {
      this.byItem.get(item)!.id = id
      this.firstAdded = Math.min(this.firstAdded, id)
    }
    return added.length
  }

  private remember(source: IndexedSource): IndexedSource {
    this.byItem.set(source.item, source)
    if (!this.byText.get(source.textId)?.push(source)) this.byText.set(source.textId, [source])
    return source
  }

  private async nextNumber(): Promise<string> {
    if (this.lastNumber === undefined) {
      const [{ last }] = await this.tx.$queryRaw<{ last: number | null }[]>`
        SELECT max(item::float8) AS last FROM (
          SELECT item FROM "Source" WHERE "datasetId" = ${this.datasetId}
          UNION ALL SELECT unnest(${[...this.byItem.keys()]}::text[])
        ) AS items WHERE item ~ '^[0-9]{1,15}$'`
      this.lastNumber = last ?? 0
    }
    return String(++this.lastNumber)
  }
}
