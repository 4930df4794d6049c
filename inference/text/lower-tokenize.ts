import { normalizeText } from './normalize'

const WORD = String.raw`[\p{L}\p{M}\p{N}]+`
const TOKEN = new RegExp(
  [
    String.raw`(?:\p{L}\.){2,}`, // u.s.
    String.raw`\d+(?:[.,:]\d+)+`, // 3.50
    String.raw`\p{L}+?(?=n't\b)|n't\b|(?<=\S)'(?:s|re|ve|ll|d|m)\b`, // do n't, it 's
    `${WORD}(?:-${WORD})*`,
    String.raw`\.{3}|\S`,
  ].join('|'),
  'gu',
)

/**
 * The form in which the document-paraphrase paper scores its texts: lower case, with punctuation and English clitics
 * set off by spaces as in the Penn Treebank. The paper does not name its tokeniser.
 */
export function lowerTokenize(text: string): string {
  const plain = normalizeText(text).toLowerCase().replace(/[‘’‚]/g, "'").replace(/[“”„]/g, '"')
  return (plain.match(TOKEN) ?? []).join(' ')
}
