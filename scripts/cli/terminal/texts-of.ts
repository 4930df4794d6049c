import { readTexts } from '@/lib/formats/read-texts'
import type { SharedOptions } from './options'
import { warn } from './progress'

export type InputFlags = SharedOptions & { encoding?: string }

/** The texts of several files, one after the other. */
export async function* textsOf(files: string[], { column, encoding }: InputFlags): AsyncGenerator<string> {
  for (const file of files) {
    for await (const { text } of readTexts(file, { columns: column, encoding, onWarning: warn })) yield text
  }
}
