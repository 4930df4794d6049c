import { expect, it } from 'vitest'
import { keepsUnwritable, respeller } from './respell'

/** Writes letters, spaces and full stops of ASCII, and nothing else. */
const model = {
  tokenizeOutput: (text) => [...text.normalize('NFKC').replace(/[^a-z .]/gi, '')].map((each) => each.charCodeAt(0)),
  detokenize: (tokens) => String.fromCharCode(...tokens),
}

it.each([
  ['Erdoğan left…', 'Erdoan went.', true],
  ['The chef 王小明 left.', 'The cook went.', false],
  ['It fails if x < y.', 'It breaks if x y.', false],
  ['They left 🎉', 'They went', false],
  ['They\u200b left.', 'They went.', true],
])('knows whether %j survives as %j', (original, output, survives) =>
  expect(keepsUnwritable(model, original)(respeller(model, original)(output))).toBe(survives),
)
