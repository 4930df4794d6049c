const commands: Record<string, string> = {
  '\\': '\\textbackslash{}',
  '~': '\\textasciitilde{}',
  '^': '\\textasciicircum{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '|': '\\textbar{}\\allowbreak{}',
  '"': '\\textquotedbl{}',
  '`': '\\textasciigrave{}',
  // After the \\ that ends a row, these would be read as its options.
  '[': '{[}',
  ']': '{]}',
  '*': '{*}',
  '↑': '$\\uparrow$',
  '↓': '$\\downarrow$',
  '−': '$-$',
}

/** What pdfLaTeX sets with the T1 encoding: ASCII, Latin-1, Latin Extended-A but for a few, and common punctuation. */
const settable = /[ -~¡-ÿĀ-ĥĨ-ķĹ-ľŁ-ňŊ-ťŨ-žȘ-ț–—‘’‚“”„†‡•…‰‹›€™]/

/** Lets pdfLaTeX print a character's code where XeLaTeX and LuaLaTeX print the character. */
export const UNICODE_MACRO =
  '\\providecommand{\\unichr}[2]{\\ifdefined\\Umathcode #2\\else{\\scriptsize[U+#1]}\\allowbreak\\fi}'

/** Text that LaTeX prints as it stands, on one line. */
export function escapeLatex(text: string): string {
  const characters = [...text.normalize().replace(/[\s\p{Cc}]+/gu, ' ')]
  return characters
    .map((character, at) => {
      if (character in commands) return commands[character]
      if ('&%$#_{}'.includes(character)) return `\\${character}`
      // Doubled, these would fuse into a dash or a quotation mark.
      if ("-,'".includes(character) && characters[at + 1] === character) return `${character}{}`
      if (settable.test(character)) return character
      return `\\unichr{${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0')}}{${character}}`
    })
    .join('')
}
