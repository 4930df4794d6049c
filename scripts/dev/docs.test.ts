import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, test } from 'vitest'
import { packageRoot } from '@/lib/package-root'

const docs = fs.readdirSync(path.join(packageRoot, 'docs')).filter((name) => name.endsWith('.md'))
const pages = ['README.md', ...docs.map((name) => `docs/${name}`)]

const exists = (file: string) => fs.existsSync(path.join(packageRoot, file))

/** The first group of each match outside code blocks, where a `#` or a bracket means something else. */
function found(page: string, pattern: RegExp) {
  const prose = fs.readFileSync(path.join(packageRoot, page), 'utf8').replace(/^```[^]*?^```/gm, '')
  return [...prose.matchAll(pattern)].map((match) => match[1])
}

/** As GitHub makes them: the heading in lower case, without punctuation, and with a hyphen for each space. */
const anchorsOf = (page: string) =>
  found(page, /^#+ (.+)/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  )

const relativeLinksOf = (page: string) => found(page, /\]\(([^)]+)\)/g).filter((link) => !URL.canParse(link))

describe.each(pages)('%s', (page) => {
  test('links only to files and headings that exist', () => {
    const broken = relativeLinksOf(page).filter((link) => {
      const [file, anchor] = link.split('#')
      const target = file ? path.posix.join(path.posix.dirname(page), file) : page
      return !exists(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor))
    })
    expect(broken).toEqual([])
  })

  test('names only source files that exist', () => {
    const named = found(page, /[` ]((?:app|core|lib|inference|scripts|prisma|cypress)\/[\w./[\]-]+)`/g)
    expect(named.filter((file) => !exists(file))).toEqual([])
  })
})

test('the README leads to every page of the manual', () => {
  expect(relativeLinksOf('README.md')).toEqual(expect.arrayContaining(pages.slice(1)))
})
