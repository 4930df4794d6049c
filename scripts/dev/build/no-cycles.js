import fs from 'node:fs'
import path from 'node:path'
import ts from 'typescript'
import { root } from './run-tool.js'
import { productFiles } from './sources.js'

/**
 * Where two paths part: the two files or folders, side by side in one folder, that hold them.
 * @param {string} from
 * @param {string} to
 */
function siblings(from, to) {
  const [a, b] = [from.split('/'), to.split('/')]
  const depth = a.findIndex((name, at) => name !== b[at]) + 1
  return [a.slice(0, depth).join('/'), b.slice(0, depth).join('/')]
}

/**
 * Finds cycles among files and folders. A folder imports whatever any file within it imports, types included.
 * @param {Map<string, string>} sources The text of each file, by its path from the project's folder.
 * @returns {(file: string, specifier: string) => string[] | undefined} The cycle that an import is part of.
 */
export function cycleFinder(sources) {
  /** @type {(file: string, specifier: string) => string[] | undefined} */
  const edgeOf = (file, specifier) => {
    const base = specifier.startsWith('@/') ? specifier.slice(2) : path.posix.join(file, '..', specifier)
    const target = /^(@\/|\.)/.test(specifier) && [base, `${base}.ts`, `${base}.tsx`].find((name) => sources.has(name))
    return target ? siblings(file, target) : undefined
  }
  /** @type {Map<string, Set<string>>} */
  const imports = new Map()
  for (const [file, text] of sources) {
    for (const { fileName } of ts.preProcessFile(text).importedFiles) {
      const [from, to] = edgeOf(file, fileName) ?? []
      if (from) imports.set(from, (imports.get(from) ?? new Set()).add(to))
    }
  }
  return (file, specifier) => {
    const [from, to] = edgeOf(file, specifier) ?? []
    if (!from) return undefined
    // Iterating a Map also visits what is added on the way, which makes this a search for the shortest way back.
    const ways = new Map([[to, [from, to]]])
    for (const [place, way] of ways) {
      if (place === from) return way
      for (const next of imports.get(place) ?? []) if (!ways.has(next)) ways.set(next, [...way, next])
    }
  }
}

const files = productFiles(['app', 'core', 'lib', 'inference', 'scripts']).filter(
  (file) => /\.(tsx?|js)$/.test(file) && !file.startsWith('lib/db/generated/'),
)
const findCycle = cycleFinder(new Map(files.map((file) => [file, fs.readFileSync(path.join(root, file), 'utf8')])))

/**
 * ESLint's usual rule, import/no-cycle, sees neither cycles between folders nor imports of types.
 * @type {import('eslint').Rule.RuleModule}
 */
export const noCycles = {
  create(context) {
    const file = path.relative(root, context.filename).replaceAll(path.sep, '/')
    if (!files.includes(file)) return {}
    return {
      /** @param {import('estree').Literal} node */
      ':matches(ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration) > Literal.source'(
        node,
      ) {
        const cycle = findCycle(file, String(node.value))
        if (cycle) context.report({ node, message: `These import each other: ${cycle.join(' → ')}.` })
      },
    }
  },
}
