import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { crc32, gzipSync } from 'node:zlib'
import { pack } from 'tar-stream'
import { describe, expect, onTestFinished, test } from 'vitest'
import { limits } from './limits'
import type { BrokenRecord } from './place'
import type { ReadOptions } from './read-table'
import { readTexts } from './read-texts'
import { collect, upload } from './testing/uploads'

type Files = Record<string, string | Buffer>

const records = (name: string, content: string | Uint8Array, options?: ReadOptions) =>
  collect(readTexts(upload(name, content), options))
const read = async (...args: Parameters<typeof records>) => (await records(...args)).map(({ id, text }) => [id, text])

async function tar(files: Files): Promise<Buffer> {
  const archive = pack()
  for (const [name, content] of Object.entries(files)) archive.entry({ name }, content)
  archive.finalize()
  return Buffer.concat(await collect(archive as AsyncIterable<Buffer>))
}

/** A zip whose members are stored without compression. */
function zip(files: Files): Buffer {
  const numbers = (...values: number[]) => Buffer.from(new Uint32Array(values).buffer)
  let [members, directory] = [Buffer.alloc(0), Buffer.alloc(0)]
  for (const [name, content] of Object.entries(files)) {
    const data = Buffer.from(content)
    const header = Buffer.concat([
      Buffer.from([20, 0]),
      numbers(0, 0, crc32(data), data.length, data.length, name.length),
    ])
    const listed = [numbers(0x02014b50), Buffer.from([20, 0]), header, Buffer.alloc(10), numbers(members.length)]
    directory = Buffer.concat([directory, ...listed, Buffer.from(name)])
    members = Buffer.concat([members, numbers(0x04034b50), header, Buffer.from(name), data])
  }
  return Buffer.concat([
    members,
    directory,
    numbers(0x06054b50, 0, Object.keys(files).length * 0x10001, directory.length, members.length),
    Buffer.alloc(2),
  ])
}

describe('plain text', () => {
  const content = '"One, two," he said;\nand left.\n\n[Three] is next.\n'

  test('is one text a line, whatever separators and quotes it holds', async () => {
    expect(await read('a.txt', content)).toEqual([
      ['1', '"One, two," he said;'],
      ['2', 'and left.'],
      ['3', '[Three] is next.'],
    ])
  })

  test('can be read by paragraph', async () => {
    expect(await read('a.txt', content, { textPer: 'paragraph' })).toEqual([
      ['1', '"One, two," he said; and left.'],
      ['2', '[Three] is next.'],
    ])
  })

  test.each([
    'Text\nIt begins with a heading.',
    'First line.\nArticle\nMore.',
    'We read it.\nTitle, text, and notes were lost.\nEnd.',
  ])('loses no line to a word that could be a header: %j', async (lines) => {
    expect((await read('a.txt', lines)).map(([, text]) => text)).toEqual(lines.split('\n'))
  })

  test('is a table if it has a header', async () => {
    expect(await read('a.txt', 'id\ttext\nx\tOne, two.')).toEqual([['x', 'One, two.']])
  })
})

test('a single column with unquoted commas, as a German Excel saves it', async () => {
  expect(await read('a.csv', 'text\nOne, two.\nThree, four, five.\n')).toEqual([
    ['1', 'One, two.'],
    ['2', 'Three, four, five.'],
  ])
})

test('an empty text is left out with a warning', async () => {
  const warnings: string[] = []
  const texts = await read('a.jsonl', '{"text": null}\n{"text": "Kept."}', {
    onWarning: (warning) => warnings.push(warning),
  })
  expect(texts).toEqual([['2', 'Kept.']])
  expect(warnings).toEqual(['a.jsonl, line 1: the text is empty and was left out.'])
})

describe('Python literals, as in GC4', () => {
  const record = String.raw`{'url': 'https://x.de/a', 'digest': 'sha1:A', 'source_domain': 'x.de', 'title': None, 'ok': True, 'perplexity': nan, 'raw_content': 'Er sagte: "True (None)".\nIt\'s\xa0gro\u00df \U0001f600', 'other': ("it's", 1,)}`

  test('are parsed, from a .tar.gz', async () => {
    const [text] = await records('gc4.tar.gz', gzipSync(await tar({ de_head_0000: `${record}\n${record}\n` })))
    expect(text).toMatchObject({
      id: 'sha1:A',
      domain: 'x.de',
      url: 'https://x.de/a',
      text: 'Er sagte: "True (None)".\nIt\'s\u00a0groß 😀',
    })
  })

  test('are never evaluated', async () => {
    const warnings: string[] = []
    const content = `${record}\n{'raw_content': str(1 + 1)}`
    expect(await read('a.jsonl', content, { onWarning: (warning) => warnings.push(warning) })).toHaveLength(1)
    expect(warnings[0]).toContain('line 2: this is not valid JSON')
  })
})

test('broken records and files are reported with their lines, and the rest is read', async () => {
  const broken: BrokenRecord[] = []
  const lines = [
    '{"text": "cut',
    '{"text": "One."}',
    '{"text": "\\u0000"}',
    '[1]',
    '{"title": "x"}',
    '{"text": "Two."}',
  ]
  const archive = await tar({
    'a.jsonl': lines.join('\n'),
    'b.pdf': `%PDF-1.7 ${'x'.repeat(300_000)}`,
    'c.txt': 'Three.',
  })
  const texts = await read('all.tar', archive, { onBroken: (record) => broken.push(record) })
  expect(texts.map(([, text]) => text)).toEqual(['One.', 'Two.', 'Three.'])
  expect(broken.map(({ file, line }) => `${file}:${line}`)).toEqual([
    ...[1, 3, 4, 5].map((line) => `all.tar/a.jsonl:${line}`),
    'all.tar/b.pdf:1',
  ])
})

describe('folders and archives', () => {
  const files = {
    '.DS_Store': '\0\0',
    'README.md': 'About.',
    'news/2.txt': 'Title\n\nBody.\n',
    'news/10.txt.gz': gzipSync('Ten.'),
    'news/11.txt': '',
  }
  const expected = [
    ['news/2', 'Title\n\nBody.'],
    ['news/10', 'Ten.'],
  ]

  test('each text file of an archive is one text, named by its path', async () => {
    expect(await read('a.tgz', gzipSync(await tar(files)))).toEqual(expected)
    expect(await read('a.zip', zip(files))).toEqual(expected)
  })

  test('and so is each of a folder', async () => {
    const folder = await mkdtemp(path.join(tmpdir(), 'texts-'))
    onTestFinished(() => rm(folder, { recursive: true }))
    await mkdir(path.join(folder, 'news'))
    for (const [name, content] of Object.entries(files)) await writeFile(path.join(folder, name), content)
    expect(await collect(readTexts(folder))).toMatchObject(expected.map(([id, text]) => ({ id, text })))
  })

  test('a Word document is not taken for an archive of texts', async () => {
    await expect(read('a.docx', zip({ '[Content_Types].xml': '<x/>' }))).rejects.toThrow('not an xlsx workbook')
  })

  test('an archive that is cut short is refused', async () => {
    const archive = await tar({ 'a.txt': 'x '.repeat(5000) })
    await expect(read('a.tar', archive.subarray(0, 3000))).rejects.toThrow('damaged or cut short')
    await expect(read('a.zip', zip(files).subarray(0, 100))).rejects.toThrow('damaged or cut short')
  })
})

describe('limits', () => {
  test('archives in archives', async () => {
    const nested = Array.from({ length: limits.archiveDepth + 1 }).reduce<Buffer>(
      (inner) => gzipSync(inner),
      Buffer.from('x'),
    )
    await expect(read('a.gz', nested)).rejects.toMatchObject({ code: 'too-large' })
  })

  test('a small file that unpacks to gigabytes, even when broken records are only reported', async () => {
    const bomb = Buffer.concat(Array(1000).fill(gzipSync(Buffer.alloc(8_000_000, 'x'))))
    await expect(read('a.txt.gz', bomb, { onBroken: () => {} })).rejects.toThrow('250 times its size')
  })

  test('a gigabyte of tiny lines is refused before any of them is parsed', async () => {
    const bomb = Buffer.concat(Array(125).fill(gzipSync(Buffer.alloc(8_000_000, 'x\n'))))
    await expect(readTexts(upload('a.txt.gz', bomb)).next()).rejects.toThrow('250 times its size')
  })

  test('a small file that packs as well is read whole', async () => {
    const packed = gzipSync(`${'x'.repeat(900_000)}\nThe end.`)
    expect(await collect(readTexts(upload('a.txt.gz', packed)))).toMatchObject([{ line: 1 }, { text: 'The end.' }])
  })

  test('a line that never ends', async () => {
    function* endless() {
      for (;;) yield Buffer.alloc(1_000_000, 'x')
    }
    await expect(collect(readTexts({ name: 'a.txt', stream: endless() }))).rejects.toThrow(
      'line 1: the record is longer than',
    )
  })
})

describe('GC4 on one line', () => {
  const record = (id, text = `Artikel ${id} gibt\\'s.`) =>
    `{'url': 'https://blatt.example.de/${id}', 'digest': 'sha1:${id}', 'raw_content': '${text}', 'bucket': 'head'}`
  const archive = async () =>
    gzipSync(
      await tar({
        'de_head_0.txt': record(1) + record(2).slice(0, 85) + record(3),
        'de_head_1.jsonl': record(4, 'NUL \\x00') + record(5),
      }),
    )

  test('goes on past damaged records by itself, and counts them', async () => {
    const warnings: string[] = []
    expect(await read('gc4.tar.gz', await archive(), { onWarning: (warning) => warnings.push(warning) })).toEqual(
      [1, 3, 5].map((id) => [`sha1:${id}`, `Artikel ${id} gibt's.`]),
    )
    expect(warnings).toEqual([
      expect.stringContaining('de_head_0.txt, line 1: record 2 cannot be read'),
      expect.stringContaining('de_head_1.jsonl, line 1: the text holds a NUL'),
      'gc4.tar.gz: damaged records left out: 2.',
    ])
  })

  test('a caller that collects broken records gets them instead', async () => {
    const broken: BrokenRecord[] = []
    expect(await read('gc4.tar.gz', await archive(), { onBroken: (found) => broken.push(found) })).toHaveLength(3)
    expect(broken).toHaveLength(2)
  })

  test('records that are no crawl are still refused when one is damaged', async () => {
    await expect(read('a.json', '{"text": "a"}{"text": "b"}{"text": ')).rejects.toThrow('record 3 cannot be read')
  })
})

test('sources keep their references and extra columns', async () => {
  const [first] = await records('a.csv', 'id,source,reference,domain,level\n7,The shop shut.,It closed.,news,B1')
  expect(first).toMatchObject({ id: '7', text: 'The shop shut.', references: ['It closed.'], domain: 'news' })
  expect(first.columns).toEqual({ domain: 'news', level: 'B1' })
})
