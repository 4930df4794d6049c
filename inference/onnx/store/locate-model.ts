import { createHash } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { readdir, readFile, stat } from 'node:fs/promises'
import path from 'node:path'
import { LRUCache } from 'lru-cache'
import { isBuiltIn } from '../../models/built-in'
import type { ModelIdentity } from '../../models/models'
import { fetchModel, type FetchOptions } from './fetch-model'
import { isFolder } from './names'
import { isModelFile } from './needed-files'

export interface LocatedModel extends ModelIdentity {
  folder: string
  /** As the model card declares them. */
  languages: string[]
}

const builtInFolder = (name: string) => path.join(import.meta.dirname, '../../weights', name.split(':')[1])

const digests = new LRUCache<string, string>({ max: 100 })

async function modelFilesIn(folder: string): Promise<string[]> {
  const names = await readdir(folder)
  for (const module of names.filter((name) => /^\d+_\w+$/.test(name) && isFolder(path.join(folder, name)))) {
    names.push(...(await readdir(path.join(folder, module))).map((name) => `${module}/${name}`))
  }
  return names.filter(isModelFile).sort()
}

/** Reads every byte, since a checkpoint that was trained further differs from its parent in nothing else. */
async function digestFolder(folder: string): Promise<string> {
  const names = await modelFilesIn(folder)
  const stats = await Promise.all(names.map((name) => stat(path.join(folder, name))))
  const state = JSON.stringify([folder, names, stats.map(({ size, mtimeMs, ctimeMs }) => [size, mtimeMs, ctimeMs])])
  const known = digests.get(state)
  if (known) return known

  const hash = createHash('sha256')
  for (const [i, name] of names.entries()) {
    hash.update(`${name}\0${stats[i].size}\0`)
    for await (const chunk of createReadStream(path.join(folder, name), { highWaterMark: 1 << 20 })) hash.update(chunk)
  }
  const digest = hash.digest('hex').slice(0, 40)
  digests.set(state, digest)
  return digest
}

/** The `language` of a model card's front matter, given as one tag or as a list in either of YAML's styles. */
async function cardLanguages(folder: string): Promise<string[]> {
  const card = await readFile(path.join(folder, 'README.md'), 'utf8').catch(() => '')
  const frontMatter = /^---\r?\n(.*?)\n---/s.exec(card)?.[1] ?? ''
  const value = /^language:(.*(?:\r?\n *- .*)*)/m.exec(frontMatter)?.[1] ?? ''
  return value.replace(/#.*/g, '').match(/[a-z][\w-]*/gi) ?? []
}

/** Finds a model's files: in the folder of that name if there is one, else in the store, downloading if need be. */
export async function locateModel(name: string, options: FetchOptions = {}): Promise<LocatedModel> {
  if (isBuiltIn(name) || isFolder(name)) {
    const folder = isBuiltIn(name) ? builtInFolder(name) : path.resolve(name)
    return { id: name, revision: await digestFolder(folder), folder, languages: await cardLanguages(folder) }
  }
  const { id, revision, folder, languages } = await fetchModel(name, options)
  return { id, revision, folder, languages }
}
