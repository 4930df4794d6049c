import type { CriterionReport, ScaleReport, ScaleResults } from '../analysis/report'
import { fixed, interval, plural } from '../stats/format'
import { agreementGrid, ratersTable } from './agreement-tables'
import { kindTables } from './kinds/list'
import { methodsParagraph } from './methods'
import { humanTable, withExcludedTables } from './system-tables'
import { isNumeric, writeCell, type Cell, type CellStyle, type Table } from './table'
import { coefficientsFor, coefficients, readAgreement } from './words/coefficients'
import { coefficientsIn, nominalWords, readNominal } from './words/kinds'

const escape = (text: string) => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)

const style: CellStyle = {
  text: escape,
  bold: (number) => `<b>${number}</b>`,
  aside: (interval) => `<small>${interval}</small>`,
  letters: (letters) => `<sup>${letters}</sup>`,
}

/** The most that fit across a printed page. */
const MOST_RATERS_PRINTED = 16

const css = `
@page { margin: 18mm }
body { font: 10.5pt/1.5 system-ui, sans-serif; color: #1a1d23; max-width: 52rem; margin: 2.5rem auto; padding: 0 1rem }
h1 { font-size: 20pt; line-height: 1.2; margin: 0 } h2 { font-size: 13pt; margin: 2em 0 .4em }
h2, caption { break-after: avoid } section, tr, .lead, .matrix, dl div { break-inside: avoid }
p, h1, th { overflow-wrap: break-word } small, caption, .muted, dd { color: #555d6b }
.notice { border-left: 3px solid #b45309; background: #fdf6e9; padding: .5em .9em; margin: .6em 0 }
.leads { display: flex; flex-wrap: wrap; gap: .8em; margin-top: 1.4em }
.lead { flex: 1 1 11em; border: 1px solid #d5d9e0; border-radius: 8px; padding: .7em 1em } .lead b { font-size: 18pt }
.scroll { overflow-x: auto } caption { text-align: left; font-size: 9pt; padding-bottom: .5em }
table { border-collapse: collapse; width: 100%; font-size: 9.5pt; font-variant-numeric: tabular-nums; margin-bottom: 1em }
th, td { padding: .25em .5em; text-align: left } tbody th { font-weight: normal } .number { text-align: right } small { white-space: nowrap }
thead tr { border-top: 1.5px solid; border-bottom: 1px solid } tbody { border-bottom: 1px solid }
.matrix { width: auto; font-size: 8.5pt } .matrix td { text-align: center; border: 1px solid #fff }
dl { columns: 2 18em; font-size: 9pt } dt { font-weight: 600 } dd { margin: 0 0 .6em }
@media print { body { margin: 0; padding: 0; max-width: none; print-color-adjust: exact } .scroll { overflow: visible } }`

function tableOf(table: Table): string {
  const classes = table.columns.map((_, column) => (isNumeric(table, column) ? ' class="number"' : ''))
  const cell = (value: Cell, at: number) =>
    at === 0 ? `<th scope="row">${writeCell(value, style)}</th>` : `<td${classes[at]}>${writeCell(value, style)}</td>`
  const body = (rows: Cell[][]) =>
    `<tbody>${rows.map((row) => `<tr>${row.map(cell).join('')}</tr>`).join('\n')}</tbody>`
  const head = table.columns.map(({ header }, at) => `<th scope="col"${classes[at]}>${escape(header)}</th>`).join('')
  return `<section><h2>${escape(table.title)}</h2><div class="scroll"><table><caption>${escape(table.caption)}</caption>
<thead><tr>${head}</tr></thead>${body(table.rows)}${table.footer ? body(table.footer) : ''}</table></div></section>`
}

function leadingCoefficient(criterion: Exclude<CriterionReport, { kind: 'text' }>) {
  if (criterion.kind === 'comparison' || criterion.kind === 'category') {
    const result = criterion.agreement[criterion.lead]!
    return { result, name: nominalWords[criterion.lead].label, reading: readNominal(criterion.lead, result) }
  }
  const result = criterion.agreement[criterion.lead]
  return { result, name: coefficients[criterion.lead].label, reading: readAgreement(criterion.lead, result) }
}

function leadOf(criterion: CriterionReport): string {
  if (criterion.kind === 'text') return ''
  const { result, name, reading } = leadingCoefficient(criterion)
  const value =
    result.value === null
      ? `undefined: ${escape(result.reason)}`
      : `<b>${fixed(result.value)}</b> <small>${interval(result.ci)}</small><br>${reading}`
  return `<div class="lead">${escape(criterion.label)}<br>${value}<br><small>${name}</small></div>`
}

function matrixOf({ raters, raterPairs, decimals }: ScaleReport): string {
  if (raterPairs.length === 0) return ''
  const busiest = new Set(raters.toSorted((a, b) => b.shared - a.shared).slice(0, MOST_RATERS_PRINTED))
  const names = raters.filter((rater) => busiest.has(rater)).map(({ rater }) => rater)
  const cell = (row: string, column: string) => {
    const pair = raterPairs.find(({ a, b }) => (a === row && b === column) || (a === column && b === row))
    const value = pair?.kappa?.quadratic ?? pair?.concordance ?? null
    if (value === null) return '<td></td>'
    const tint = `rgb(${value < 0 ? '213 94 0' : '0 114 178'} / ${fixed(0.55 * Math.min(1, Math.abs(value)))})`
    return `<td style="background: ${tint}">${fixed(value)}</td>`
  }
  const whom = names.length < raters.length ? `each two of the ${names.length} busiest raters` : 'each two raters'
  return `<div class="scroll"><table class="matrix"><caption>${decimals ? 'Lin’s concordance' : 'Quadratic kappa'} of ${whom}.</caption>
<thead><tr><td></td>${names.map((name) => `<th scope="col">${escape(name)}</th>`).join('')}</tr></thead>
<tbody>${names.map((row) => `<tr><th scope="row">${escape(row)}</th>${names.map((column) => cell(row, column)).join('')}</tr>`).join('\n')}</tbody></table></div>`
}

function ratersOf(criterion: ScaleReport): string {
  const { caption, columns, rows } = ratersTable({ criteria: [criterion] })
  const table = {
    title: `Raters on ${criterion.label}`,
    caption,
    columns: columns.slice(1),
    rows: rows.map((row) => row.slice(1)),
  }
  return tableOf(table) + matrixOf(criterion)
}

/** The agreement report as one file, with no script and nothing to fetch. */
export function toHtml(report: ScaleResults): string {
  const { about, sample, criteria, allCriteria, notices } = report
  const title = `Agreement report: ${escape(about.title)}${report.simulated ? ' (simulated ratings)' : ''}`
  const described = [
    ...(criteria.length > 0 ? coefficientsFor(criteria) : []).map((name) => coefficients[name]),
    ...allCriteria.flatMap((each) =>
      each.kind === 'comparison' || each.kind === 'category'
        ? coefficientsIn(each.agreement).map(([name]) => nominalWords[name])
        : [],
    ),
  ]
  const glossary = [...new Map(described.map(({ label, method }) => [label, method]))].map(
    ([label, method]) => `<div><dt>${label}</dt><dd>${method}</dd></div>`,
  )
  const tables = [
    ...(criteria.length > 0 ? [agreementGrid(report)] : []),
    ...kindTables('agreement', report),
    ...(criteria.length > 0 ? [humanTable(report), ...withExcludedTables(report)] : []),
    ...kindTables('human', report),
    ...kindTables('raters', report),
  ]
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title><style>${css}</style></head><body><main>
<h1>${title}</h1>
<p class="muted">${plural(sample.ratings, 'rating')} of ${plural(sample.units, 'text')} by ${plural(sample.raters, 'rater')}</p>
${notices.map(({ text }) => `<p class="notice">${escape(text)}</p>`).join('\n')}
<div class="leads">${allCriteria.map(leadOf).join('\n')}</div>
${tables.map(tableOf).join('\n')}
${criteria.map(ratersOf).join('\n')}
<h2>Methods</h2><p>${escape(methodsParagraph(report))}</p>
<h2>The coefficients</h2><dl>${glossary.join('\n')}</dl>
</main></body></html>
`
}
