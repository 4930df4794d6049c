import { strToU8, zipSync } from 'fflate'

interface TestSheet {
  name: string
  rows: string[][]
  hidden?: boolean
  /** Such as `A2:A3`. */
  merges?: string[]
}

/** A workbook with what our own writer never makes. A cell that begins with `#` is a formula's error. */
export function workbookOf(sheets: TestSheet[]): Uint8Array {
  const cell = (text: string) =>
    text.startsWith('=')
      ? `<c><f>${text.slice(1)}</f><v/></c>`
      : text.startsWith('#')
        ? `<c t="e"><v>${text}</v></c>`
        : `<c t="inlineStr"><is><t>${text}</t></is></c>`
  const each = (write: (sheet: TestSheet, at: number) => string) => sheets.map(write).join('')
  const parts: Record<string, string> = {
    'xl/workbook.xml': `<workbook><sheets>${each(({ name, hidden }, at) => `<sheet name="${name}" state="${hidden ? 'hidden' : 'visible'}" r:id="s${at}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${each((_, at) => `<Relationship Id="s${at}" Target="${at}.xml"/>`)}</Relationships>`,
  }
  sheets.forEach(({ rows, merges = [] }, at) => {
    const data = rows.map((cells) => `<row>${cells.map(cell).join('')}</row>`).join('')
    const merged = merges.map((range) => `<mergeCell ref="${range}"/>`).join('')
    parts[`xl/${at}.xml`] = `<worksheet><sheetData>${data}</sheetData><mergeCells>${merged}</mergeCells></worksheet>`
  })
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])))
}
