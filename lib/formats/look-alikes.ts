import { quoted } from './place'

const folded = (name: string) => name.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').replace(/\.0*$/, '')

/** A note on the first two names that may be one, typed in two ways. Merging them would be a guess. */
export function lookAlikes(kind: string, names: Iterable<string>, describe = quoted): string[] {
  const firstSpelling = new Map<string, string>()
  for (const name of names) {
    const first = firstSpelling.get(folded(name)) ?? name
    if (first !== name)
      return [
        `The ${kind} ${describe(first)} and ${describe(name)} have names that look alike, but count as two. If they are one, mend the file.`,
      ]
    firstSpelling.set(folded(name), name)
  }
  return []
}
