import fs from 'node:fs'
import path from 'node:path'
import { build } from 'esbuild'
import { root } from './run-tool.js'

/**
 * Points an import at the compiled file, and leaves it an import.
 * @type {import('esbuild').Plugin}
 */
const linkFiles = {
  name: 'link files',
  setup({ onResolve }) {
    onResolve({ filter: /^(\.|@\/)/ }, ({ path: name, importer, kind }) => {
      if (kind === 'entry-point' || name.endsWith('.json')) return undefined
      const from = path.dirname(importer)
      const target = name.startsWith('@/') ? path.join(root, name.slice(2)) : path.join(from, name)
      const relative = path.relative(from, target).replaceAll(path.sep, '/')
      return { path: `./${relative.replace(/\.[jt]s$/, '')}.js`, external: true }
    })
  },
}

/**
 * Compiles files into dist/ one by one rather than into a bundle, so that processes, threads and data files are
 * found in the same relative places as in the source.
 * @param {string[]} files
 */
export async function compile(files) {
  const outdir = path.join(root, 'dist')
  fs.rmSync(outdir, { recursive: true, force: true })
  await build({
    absWorkingDir: root,
    entryPoints: files.filter((file) => file.endsWith('.ts')),
    outdir,
    outbase: root,
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    target: 'node20.19',
    plugins: [linkFiles],
  })
  for (const file of files.filter((name) => !name.endsWith('.ts')))
    fs.cpSync(path.join(root, file), path.join(outdir, file))
}
