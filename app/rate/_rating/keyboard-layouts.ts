/** What an input needs to know of a key. */
export type Press = Pick<KeyboardEvent, 'key' | 'shiftKey' | 'repeat'>

const isDigit = (code: number): boolean => /\p{Nd}/u.test(String.fromCodePoint(code))

/** Unicode keeps each script's digits in a row, from 0 to 9. */
export const latinDigits = (text: string): string =>
  text.replace(/\p{Nd}/gu, (digit) => {
    const code = digit.codePointAt(0) as number
    let before = 0
    while (isDigit(code - before - 1)) before++
    return String(before % 10)
  })

/** The keys printed on the buttons are Latin. A Persian 3 is a 3, and a Hebrew letter is the Latin one on the same key. */
export function pressOf({ key, code, shiftKey, repeat }: Press & { code: string }): Press {
  const latin = /^Key([A-Z])$/.exec(code)?.[1].toLowerCase()
  const otherScript = /(?!\p{Script=Latin})[\p{L}\p{M}]/u.test(key)
  return { key: latin && otherScript ? latin : latinDigits(key), shiftKey, repeat }
}

/** A number as it is typed in any script. Undefined for what is not a number yet, such as a lone minus sign. */
export function numberIn(text: string): number | undefined {
  const number = Number(latinDigits(text).replace(/[,٫]/, '.').replace('−', '-'))
  return text.trim() === '' || !Number.isFinite(number) ? undefined : number
}
