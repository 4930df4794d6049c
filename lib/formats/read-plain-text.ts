import { limits } from './limits'
import { splitLines, TOO_LONG } from './lines'
import type { Sheet, SheetRecord } from './sheet'

export const textUnits = ['line', 'paragraph', 'file'] as const
export type TextUnit = (typeof textUnits)[number]

/** Plain text as a table with the column `text`. A whole file in a folder or archive has its path there as its `id`. */
export function readPlainText(text: AsyncIterable<string>, unit: TextUnit, member?: string): Sheet {
  const ids = unit === 'file' && member !== undefined ? [member.replace(/\.(txt|text|md)(\.gz)?$/i, '')] : []
  const headers = ids.length > 0 ? ['text', 'id'] : ['text']

  async function* records(): AsyncGenerator<SheetRecord> {
    let open: { line: number; text: string } | undefined
    function* close(): Generator<SheetRecord> {
      if (open && open.text.length > limits.recordCharacters) yield { line: open.line, broken: TOO_LONG }
      else if (open) yield { line: open.line, headers, cells: [open.text, ...ids] }
      open = undefined
    }
    for await (const next of splitLines(text)) {
      if ('broken' in next) {
        yield next
        continue
      }
      const blank = !next.text.trim()
      if (unit === 'line' || (unit === 'paragraph' && blank)) yield* close()
      if (!open) open = blank ? undefined : { line: next.line, text: next.text.trimEnd() }
      // Within a paragraph a line break is only wrapping. Within a file it ends a paragraph.
      else if (open.text.length <= limits.recordCharacters)
        open.text += (unit === 'file' ? '\n' : ' ') + next.text.trim()
    }
    yield* close()
  }
  return { format: `plain text, one text per ${unit}`, headers, records: records() }
}
