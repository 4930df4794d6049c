// sacreBLEU splits with Python's str.split, whose spaces are Unicode's and four separator controls.
// eslint-disable-next-line no-control-regex
const WORD = /[^\p{White_Space}\x1c-\x1f]+/gu

export const pythonSplit = (text: string): string[] => text.match(WORD) ?? []

/** The `13a` tokens of WMT's mteval script, which sacreBLEU uses by default. */
export function tokenize13a(text: string): string[] {
  const unescaped = text
    .trimEnd()
    .replaceAll('<skipped>', '')
    .replaceAll('-\n', '')
    .replaceAll('&quot;', '"')
    .replaceAll('&amp;', '&')
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>')
  return pythonSplit(
    ` ${unescaped} `
      .replace(/[!-&(-+/:-@[-`{-~]/g, ' $& ')
      .replace(/(\D)([.,])/g, '$1 $2 ')
      .replace(/([.,])(\D)/g, ' $1 $2')
      .replace(/(\d)-/g, '$1 - '),
  )
}

/** The code points of a text without its spaces. */
export function characters(text: string): number[] {
  const joined = pythonSplit(text).join('')
  const points: number[] = []
  for (let index = 0; index < joined.length; index++) {
    const point = joined.codePointAt(index)!
    points.push(point)
    if (point > 0xffff) index++
  }
  return points
}

/** Gives the words of two texts small numbers, which are cheaper to compare and hash than strings. */
export function numberWords(source: string[], output: string[]): [number[], number[]] {
  const ids = new Map<string, number>()
  const idOf = (word: string) => {
    let id = ids.get(word)
    if (id === undefined) ids.set(word, (id = ids.size))
    return id
  }
  return [source.map(idOf), output.map(idOf)]
}
