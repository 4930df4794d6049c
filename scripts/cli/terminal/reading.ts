import type { Remedy } from '@/core/error'
import type { FurtherOptions } from '@/lib/formats/further-cells'
import { quotedList } from '@/lib/formats/roles'
import { type LayoutFlags, layoutOf } from './layout-options'
import { inform, warn } from './progress'

export interface ReadingFlags extends LayoutFlags {
  column?: Record<string, string>
  encoding?: string
}

/**
 * The options with which a command reads pairs or texts. `tell` then says on standard error how the file was read.
 * A command that prints the references and extra columns again sets `keepsFurther`.
 */
export function startReading(
  flags: ReadingFlags,
  { keepsFurther = false } = {},
): { options: FurtherOptions; tell(contents: string): void } {
  const account: string[] = []
  const options: FurtherOptions = {
    ...layoutOf(flags),
    columns: flags.column,
    encoding: flags.encoding,
    onWarning: (message: string, remedy?: Remedy) => warn(remedy ? `${message} ${remedy.command}` : message),
    onRead: (sentences) => account.push(sentences),
    onFurther({ references, extra }) {
      if (!keepsFurther) return
      if (references.length > 0) account.push(`The references are in ${quotedList(references)}.`)
      if (extra.length > 0) account.push(`Kept as extra columns: ${quotedList(extra)}.`)
    },
  }
  return { options, tell: (contents) => inform([...account, contents].join(' ')) }
}
