import { strToU8, zipSync } from 'fflate'
import { expect, test } from 'vitest'
import { readPairs } from './read-pairs'
import { collect, upload } from './testing/uploads'

const text = (value: string, address = '') =>
  `<c ${address && `r="${address}"`} t="inlineStr"><is><t>${value}</t></is></c>`
const header = `<row>${text('source')}${text('output')}</row>`

function workbook(rows: string, { properties = '', strings = '', styles = '' } = {}) {
  const parts = {
    'xl/workbook.xml': `<x:workbook>${properties}<x:sheets><x:sheet name="One" r:id="a"/></x:sheets></x:workbook>`,
    'xl/_rels/workbook.xml.rels': '<Relationships><Relationship Id="a" Target="/xl/one.xml"/></Relationships>',
    'xl/sharedStrings.xml': `<sst>${strings}</sst>`,
    'xl/styles.xml': `<styleSheet>${styles}</styleSheet>`,
    'xl/one.xml': `<worksheet><sheetData>${rows}</sheetData></worksheet>`,
  }
  return upload('a.xlsx', zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)]))))
}

async function outputOf(cell: string, parts?: Parameters<typeof workbook>[1]) {
  const [pair] = await collect(readPairs(workbook(`${header}<row>${text('Shut.')}${cell}</row>`, parts)))
  return pair.output
}

test('a stray cell in the far corner costs nothing', async () => {
  expect(await collect(readPairs(`${import.meta.dirname}/fixtures/stray-cell.xlsx`))).toMatchObject([
    { line: 2, source: 'The bridge is shut.', output: 'The bridge is closed.' },
  ])
})

test('a header beyond the last allowed column is refused', async () => {
  const wide = workbook(`<row>${text('source')}${text('output')}${text('x', 'XFD1')}</row>`)
  await expect(collect(readPairs(wide))).rejects.toThrow('more than 2000 columns')
})

test('other work gets its turn between the rows of a long sheet', async () => {
  const rows = Array.from({ length: 2000 }, (_, at) => `<row>${text(`Source ${at}`)}${text(`Größe ${at}`)}</row>`)
  let [read, sinceTurn, longest] = [0, 0, 0]
  for await (const { output } of readPairs(workbook(header + rows.join('')))) {
    expect(output).toBe(`Größe ${read++}`)
    if (sinceTurn++ === 0) setImmediate(() => (sinceTurn = 0))
    longest = Math.max(longest, sinceTurn)
  }
  expect(read).toBe(2000)
  expect(longest).toBeLessThan(1000)
})

const styles = `<numFmts><numFmt numFmtId="164" formatCode="dd/mm/yyyy\\ hh:mm"/>
  <numFmt numFmtId="165" formatCode="[Red]0.0 &quot;days&quot;"/></numFmts><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>
  <cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs>`
const strings = '<si><t/></si><si><r><t>東京 &amp;</t></r><r><t> a_x000D_b</t></r><rPh><t>トウキョウ</t></rPh></si>'

test.each([
  ['<c t="s"><v>1</v></c>', '東京 & a\nb'],
  ['<c t="str"><f>A1</f><v>saved</v></c>', 'saved'],
  ['<c t="b"><v>1</v></c>', 'true'],
  ['<c s="0"><v>0.10000000000000001</v></c>', '0.1'],
  ['<c><v>12345678901234567890</v></c>', '12345678901234567890'],
  ['<c s="1"><v>45000</v></c>', '2023-03-15'],
  ['<c s="2"><v>45000.5</v></c>', '2023-03-15T12:00:00.000Z'],
  ['<c s="3"><v>2.5</v></c>', '2.5'],
  [`<c r="B2" s="1"/>${text('aside', 'C2')}`, ''],
])('reads %s as %j', async (cell, expected) => expect(await outputOf(cell, { styles, strings })).toBe(expected))

test('dates can count from 1904', async () => {
  const properties = '<x:workbookPr date1904="1"/>'
  expect(await outputOf('<c s="1"><v>1</v></c>', { styles, properties })).toBe('1904-01-02')
})

test.each(['<c t="s"><v>7</v></c>', '<c><v>1</c>', '<a>'.repeat(100), text('x'.repeat(5_100_000))])(
  'a damaged sheet is refused (%#)',
  (cell) => expect(outputOf(cell)).rejects.toThrow('a.xlsx: the workbook cannot be read'),
)
