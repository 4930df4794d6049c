/** Cells that are merged downwards. Columns count from 0, and rows from 1. */
export interface Merge {
  column: number
  top: number
  bottom: number
}

export function columnOf(address: string): number {
  const letters = /^[A-Z]{1,3}(?![A-Z])/.exec(address)?.[0]
  if (!letters) throw new Error('a cell has no valid address')
  return [...letters].reduce((column, letter) => 26 * column + letter.charCodeAt(0) - 64, 0) - 1
}

/** A sheet lists its merges after its rows. Searching the text for them is many times as fast as parsing it twice. */
export async function findMerges(bytes: AsyncIterable<Uint8Array> | undefined): Promise<Merge[]> {
  const merges: Merge[] = []
  let rest = ''
  for await (const chunk of bytes ?? []) {
    const text = rest + Buffer.from(chunk).toString('latin1')
    const end = text.lastIndexOf('>') + 1
    const found = text.slice(0, end).matchAll(/<(?:\w+:)?mergeCell\s+ref=["']([A-Z]{1,3})(\d+):[A-Z]{1,3}(\d+)["']/g)
    for (const [, letters, top, bottom] of found) {
      if (Number(bottom) > Number(top))
        merges.push({ column: columnOf(letters), top: Number(top), bottom: Number(bottom) })
    }
    rest = text.slice(end).slice(-200)
  }
  return merges
}

/** Gives a function that takes a sheet's rows in order, repeats merged cells in them, and says whether it did. */
export function mergeFiller(merges: Merge[]): (line: number, cells: Map<number, string>) => boolean {
  const starting = new Map<number, Merge[]>(merges.map(({ top }) => [top, []]))
  for (const merge of merges) starting.get(merge.top)!.push(merge)
  const open = new Map<number, { text: string; bottom: number }>()
  return (line, cells) => {
    for (const [column, { text, bottom }] of open) {
      if (line > bottom) open.delete(column)
      else cells.set(column, text)
    }
    const repeated = open.size > 0
    for (const { column, bottom } of starting.get(line) ?? []) {
      if (cells.has(column)) open.set(column, { text: cells.get(column)!, bottom })
    }
    return repeated
  }
}
