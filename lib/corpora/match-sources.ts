import type { Tx } from '../db/client'
import { errorAt, errorIn, type Place, quoted } from '../formats/place'
import type { Table } from '../formats/read-table'
import { chooseColumn, quotedList } from '../formats/roles'
import type { DatasetRef } from './find-dataset'
import { type IndexedSource, SourceIndex } from './source-index'
import { findTexts } from './store-texts'

/** How a row of references or scores names its source: by the item or, in a file without items, by the text. */
export interface SourceKey {
  item?: string
  source?: string
}

export function requireSourceKey({ file, mapping, headers }: Table<string>): void {
  if (mapping.item || mapping.source) return
  const cause = `no column is recognised as the item, or as the source. The columns are ${quotedList(headers)}.`
  throw errorIn(file, cause, 'invalid', chooseColumn('item'))
}

/** Finds the sources that an upload's rows are about, and keeps count of the rows that fit nothing. */
export class SourceMatcher {
  private readonly index: SourceIndex
  private rows = 0
  private readonly misfits = { unknown: new Misfits(), otherText: new Misfits() }

  constructor(private readonly dataset: DatasetRef) {
    this.index = new SourceIndex(dataset.id)
  }

  /** The records that fit, each with its source. A text can be that of several. */
  async match<Row extends Place & SourceKey>(tx: Tx, records: Row[]): Promise<[Row, IndexedSource[]][]> {
    const texts = await findTexts(
      tx,
      this.dataset.projectId,
      records.flatMap(({ source }) => source ?? []),
    )
    await this.index.load(
      tx,
      records.flatMap(({ item }) => item ?? []),
      records.flatMap(({ item, source = '' }) => (item === undefined ? (texts.get(source) ?? []) : [])),
    )
    this.rows += records.length
    return records.flatMap((record): [Row, IndexedSource[]][] => {
      const { item, source = '' } = record
      const textId = texts.get(source) ?? 0
      const sources = item === undefined ? this.index.withText(textId) : [this.index.withItem(item) ?? []].flat()
      if (sources.length === 0)
        this.leaveOut(record, item === undefined ? `source ${quoted(source)}` : `item ${quoted(item)}`)
      else if (source && sources[0].textId !== textId) this.doubt(record, `source of item ${quoted(sources[0].item)}`)
      return sources.length > 0 ? [[record, sources]] : []
    })
  }

  /** `what` is something that the data set lacks, such as `item "7"`. */
  leaveOut(place: Place, what: string): void {
    this.misfits.unknown.add(place, what)
  }

  /** `what` is a text that the row spells differently, which may mean that the items are numbered differently. */
  doubt(place: Place, what: string): void {
    this.misfits.otherText.add(place, what)
  }

  /** Says what did not fit. If nothing did, it is the wrong file. */
  finish(onWarning: (message: string) => void): void {
    const { unknown, otherText } = this.misfits
    if (unknown.first) {
      const cause = `the data set has no ${unknown.first.what}.`
      if (unknown.count >= this.rows) throw errorAt(unknown.first, `${cause} No other row fits it either.`)
      onWarning(errorAt(unknown.first, `${cause} The row was left out${unknown.others('as were')}.`).message)
    }
    if (otherText.first) {
      const cause = `the ${otherText.first.what} differs from the data set’s${otherText.others('as do')}.`
      onWarning(errorAt(otherText.first, `${cause} Check that the items mean the same in both.`).message)
    }
  }
}

class Misfits {
  first?: Place & { what: string }
  count = 0

  add({ file, line }: Place, what: string): void {
    this.first ??= { file, line, what }
    this.count++
  }

  others(verb: string): string {
    return this.count > 1 ? `, ${verb} ${(this.count - 1).toLocaleString('en')} more` : ''
  }
}
