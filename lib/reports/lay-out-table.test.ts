import { describe, expect, it } from 'vitest'
import { layOutTable, tableChoices } from './lay-out-table'
import { allRows, plainStyle, writeCell, type Table } from './table'

const score = (value: number, bold: boolean) => ({ value, digits: 1, bold, ci: [value - 1, value + 1], letters: 'a' })
const table = {
  title: 'Scores',
  caption: 'Means, with intervals. Letters are groups.',
  explains: { intervals: ', with intervals', letters: ' Letters are groups.' },
  columns: [
    { header: 'System' },
    { header: 'Fluency', best: 'highest' },
    { header: 'TER ↓', name: 'ter', best: 'lowest' },
  ],
  rows: [
    ['Source', { value: 9, digits: 1 }, { value: 0, digits: 1 }],
    ['t5', score(4, true), score(20, true)],
    ['bart', score(3, false), score(40, false)],
    ['pivot', score(2, false), score(30, false)],
  ],
  footer: [['Cohen’s kappa', { value: 0.5, digits: 1 }, '']],
} as Table
const marked = { ...plainStyle, bold: (number: string) => `*${number}` }
const written = (laidOut: Table) => allRows(laidOut).map((row) => row.map((cell) => writeCell(cell, marked)).join('|'))

describe('layOutTable', () => {
  it('changes nothing unless asked', () => {
    expect(layOutTable(table, {})).toEqual(table)
  })

  it('orders rows and columns, and moves the bold type to the best row that competes', () => {
    const layout = { rows: ['pivot', 'Source', 'bart'], columns: ['ter', 'Fluency'], intervals: false, letters: false }
    const laidOut = layOutTable(table, layout)
    expect(written(laidOut)).toEqual(['pivot|*30.0|2.0', 'Source|0.0|9.0', 'bart|40.0|*3.0'])
    expect(laidOut.caption).toBe('Means.')
  })

  it('takes names as people type them', () => {
    const laidOut = layOutTable(table, { rows: ["cohen's kappa", 'T5'], columns: ['system', 'fluency'] })
    expect(written(laidOut)).toEqual(['t5|4.0 a [3.0, 5.0]', 'Cohen’s kappa|0.5'])
  })

  it('refuses a name that the table lacks, and lists those it has', () => {
    expect(() => layOutTable(table, { columns: ['bleu'] })).toThrow(
      'no column “bleu”. Choose among “Fluency” and “ter”',
    )
  })

  it('keeps rows in their groups, and drops a row unless all its names are chosen', () => {
    const tests: Table = {
      title: '',
      caption: '',
      columns: [{ header: 'Criterion' }, { header: 'A', namesRows: true }, { header: 'B', namesRows: true }],
      rows: ['y a b', 'y a c', 'y b c', 'y c d', 'x a b', 'x c a'].map((row) => row.split(' ')),
    }
    expect(tableChoices(tests).rows.map(({ name }) => name)).toEqual(['a', 'b', 'c', 'd'])
    expect(written(layOutTable(tests, { rows: ['c', 'b', 'a'] }))).toEqual([
      'y|b|c',
      'y|a|c',
      'y|a|b',
      'x|c|a',
      'x|a|b',
    ])
  })
})
