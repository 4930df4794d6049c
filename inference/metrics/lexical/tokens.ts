import { baseLanguage } from '../../text/language'
import { isUnspacedLanguage } from '../../text/unspaced'

// sacreBLEU splits with Python's str.split, whose spaces are Unicode's and four separator controls.
const SPACES = String.raw`\p{White_Space}\x1c-\x1f`
const SPACE = new RegExp(`[${SPACES}]`, 'u')
const WORD = new RegExp(`[^${SPACES}]+`, 'gu')

export const pythonSplit = (text: string): string[] => text.match(WORD) ?? []

const splitPunctuation = (text: string): string[] =>
  pythonSplit(
    text
      .replace(/[!-&(-+/:-@[-`{-~]/g, ' $& ')
      .replace(/(\D)([.,])/g, '$1 $2 ')
      .replace(/([.,])(\D)/g, ' $1 $2')
      .replace(/(\d)-/g, '$1 - '),
  )

/** The `13a` tokens of WMT's mteval script, which sacreBLEU uses by default. */
function tokenize13a(text: string): string[] {
  const unescaped = text
    .trimEnd()
    .replaceAll('<skipped>', '')
    .replaceAll('-\n', '')
    .replaceAll('&quot;', '"')
    .replaceAll('&amp;', '&')
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>')
  return splitPunctuation(` ${unescaped} `)
}

/** What sacreBLEU 2.6 takes for Chinese. That includes general punctuation, and nothing beyond U+FFFF. */
const CHINESE =
  /[\u2001-\u2a6d\u2e80-\u2fdf\u2ff0-\u303f\u3100-\u312f\u31a0-\u31ef\u3200-\u4db5\u4e00-\u9fbb\uf900-\ufa2d\ufa30-\ufa6a\ufa70-\ufad9\ufe10-\ufe1f\ufe30-\ufe4f\uff00-\uffef]/g

/** sacreBLEU's tokenisers, by its names for them. */
export const bleuTokenizers = {
  '13a': tokenize13a,
  zh: (text: string): string[] => splitPunctuation(text.trim().replace(CHINESE, ' $& ')),
  char: (text: string): string[] => [...pythonSplit(text).join('')],
}

export const bleuTokensOf = (lang: string): keyof typeof bleuTokenizers =>
  ['zh', 'cmn', 'yue'].includes(baseLanguage(lang)) ? 'zh' : isUnspacedLanguage(lang) ? 'char' : '13a'

/** The code points of a text without its spaces. */
export function characters(text: string): number[] {
  const points: number[] = []
  for (let index = 0; index < text.length; index++) {
    const point = text.codePointAt(index)!
    // Most characters are plain ASCII, and need no pattern to tell.
    if (point > 0x20 && point < 0x80) points.push(point)
    else if (point !== 0x20 && !SPACE.test(text[index])) points.push(point)
    if (point > 0xffff) index++
  }
  return points
}

/** Gives the words of some texts small numbers, which are cheaper to compare and hash than strings. */
export function numberWords<Texts extends string[][]>(...texts: Texts): { [At in keyof Texts]: number[] } {
  const ids = new Map<string, number>()
  const idOf = (word: string) => {
    let id = ids.get(word)
    if (id === undefined) ids.set(word, (id = ids.size))
    return id
  }
  return texts.map((words) => words.map(idOf)) as { [At in keyof Texts]: number[] }
}
