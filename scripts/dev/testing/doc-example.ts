import fs from 'node:fs'
import path from 'node:path'
import { packageRoot } from '@/lib/package-root'

/** The first code block of a language on a page of the manual, so that a test runs what readers copy. */
export function docExample(page: string, language: string): string {
  const text = fs.readFileSync(path.join(packageRoot, 'docs', page), 'utf8')
  const block = new RegExp(`^\`\`\`${language}\r?\n([^]*?)^\`\`\``, 'm').exec(text)
  if (!block) throw new Error(`docs/${page} has no ${language} block`)
  return block[1]
}
