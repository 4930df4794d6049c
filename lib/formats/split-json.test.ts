import { expect, test } from 'vitest'
import { splitJson } from './split-json'
import { collect } from './testing/uploads'

test('records and their lines do not depend on where the text is cut', async () => {
  const text = `[\n{"id": 9007199254740993, "n": -1.5e+2},\n\n{'a': u'it\\'s', 'b': (None, True,), 'c': "x\ny"},\n"z",\n]`
  for (const pieces of [[text], [...text]]) {
    expect(await collect(splitJson(pieces, 'array'))).toEqual([
      { line: 2, value: { id: '9007199254740993', n: -150 } },
      { line: 4, value: { a: "it's", b: [null, true], c: 'x\ny' } },
      { line: 6, value: 'z' },
    ])
  }
})

test.each([
  ['[{"a": 1},\n{"a": oops},\n{"a": 3}]', 'Nothing after it was read'],
  ['[{"a": 1}]\n[{"a": 2}]', 'more text after the end'],
  ['[{"a": 1}]\nx', 'not valid JSON'],
  ['[{"a": 1},\n{"a": "cut', 'never ends'],
])('a fault is named with its line: %j', async (text, cause) => {
  expect(await collect(splitJson([text], 'array'))).toEqual([
    { line: 1, value: { a: 1 } },
    { line: 2, broken: expect.stringContaining(cause) },
  ])
})
