import { plainWords } from '@/inference/text/normalize'

/** Cuts a sentence into runs of words that its source has, and runs that it lacks. Joined, they are the sentence. */
export function markNewWords(sentence: string, source: string): { text: string; fresh: boolean }[] {
  const known = new Set(plainWords(source))
  const pieces = sentence.split(/([\p{L}\p{M}\p{N}]+)/u)
  const isNew = (at: number) => at % 2 === 1 && !known.has(pieces[at].toLowerCase())
  const runs: { text: string; fresh: boolean }[] = []
  pieces.forEach((text, at) => {
    const fresh = isNew(at) || (text === ' ' && at < pieces.length - 1 && isNew(at - 1) && isNew(at + 1))
    const last = runs.at(-1)
    if (last?.fresh === fresh) last.text += text
    else if (text) runs.push({ text, fresh })
  })
  return runs
}
