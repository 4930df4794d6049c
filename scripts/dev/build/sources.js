import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { root } from './run-tool.js'

/** Tests, benchmarks and development tools, which the product does not run. */
const development = /\.test\.tsx?$|\.d\.ts$|\/(fixtures|testing|tests|__pycache__)\/|^scripts\/dev\//

/** The fixtures that are shipped all the same, because `parapanel doctor` runs them. */
const tinyModels = /** @type {{ folder: string }[]} */ (
  JSON.parse(fs.readFileSync(path.join(root, 'inference/doctor/tiny-models.json'), 'utf8'))
)

/** @param {string} file */
const isShipped = (file) => !development.test(file) || tinyModels.some(({ folder }) => file.startsWith(`${folder}/`))

/**
 * The product's files in the given files and folders, as sorted paths from the project's folder.
 * @param {string[]} places
 */
export function productFiles(places) {
  const files = places.flatMap((place) => {
    const full = path.join(root, place)
    if (!fs.statSync(full, { throwIfNoEntry: false })?.isDirectory()) return [place]
    return fs
      .readdirSync(full, { recursive: true, encoding: 'utf8' })
      .map((name) => `${place}/${name.replaceAll(path.sep, '/')}`)
  })
  return files
    .filter((file) => isShipped(file) && fs.statSync(path.join(root, file), { throwIfNoEntry: false })?.isFile())
    .sort()
}

/**
 * Calls `build` unless `output` was built from the same `inputs`. Contents decide, because git does not keep times.
 * @param {string} output A folder.
 * @param {string[]} inputs
 * @param {() => void | Promise<void>} build
 */
export async function ifStale(output, inputs, build) {
  const hash = createHash('sha256')
  for (const file of productFiles([...inputs, 'package-lock.json']))
    hash.update(`${file}\0`).update(fs.readFileSync(path.join(root, file)))
  const digest = hash.digest('hex')
  const stamp = path.join(root, output, '.built-from')
  if (fs.existsSync(stamp) && fs.readFileSync(stamp, 'utf8') === digest) return
  fs.rmSync(stamp, { force: true })
  await build()
  fs.writeFileSync(stamp, digest)
}
