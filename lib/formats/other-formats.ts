/* eslint-disable no-control-regex -- Binary formats are told by their control bytes. */
import { peek } from './peek'
import { errorIn } from './place'

const otherFormats: [RegExp, string][] = [
  [/^\xd0\xcf\x11\xe0/, 'an old or password-protected Office file. Save it as xlsx or CSV, without a password'],
  [/^(\x89PNG|\xff\xd8\xff|GIF8[79]a)/, 'a picture, not a text file'],
  [/^%PDF-/, 'a PDF. Save its text as a text file'],
  [/^\{\\rtf/, 'rich text. Save it as plain text'],
  [/^(PAR1[\0-\x1f]|ARROW1\0)/, 'Parquet or Arrow. Save it as CSV or JSON Lines'],
  [
    /^(BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a)/,
    'packed with something other than gzip or zip. Unpack it',
  ],
  [/^version https:\/\/git-lfs/, 'a Git LFS pointer, not the data. Run "git lfs pull"'],
]

/** Passes a file on, unless it is in a format that people upload by mistake. The first chunk holds its whole start. */
export async function* refuseOtherFormats(file: string, bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Buffer> {
  const { head, all } = await peek(bytes, 64, (chunk) => chunk.length)
  const start = Buffer.concat(head)
  const other = otherFormats.find(([signature]) => signature.test(start.toString('latin1', 0, 64)))
  if (other) throw errorIn(file, `this is ${other[1]}.`)
  let count = 0
  for await (const chunk of all) {
    if (++count >= head.length) yield count === head.length ? start : Buffer.from(chunk)
  }
}
