import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { strFromU8, unzipSync } from 'fflate'
import { createElement } from 'react'
import { renderToStaticMarkup } from 'react-dom/server'
import Markdown from 'react-markdown'
import remarkGfm from 'remark-gfm'
import { describe, expect, it, onTestFinished } from 'vitest'
import type { Models } from '@/inference/models/models'
import { skipFor } from '@/scripts/dev/testing/needs'
import { analyze } from '../analysis/analyze'
import { scaleResults } from '../analysis/report'
import { bytesOf, nearly, ratingsOf, reportOf } from '../analysis/testing/files'
import { simulate } from '../analysis/testing/simulate'
import { openTable } from '../formats/read-table'
import { collect, upload } from '../formats/testing/uploads'
import { readBundle } from '../ratings/bundle/read-bundle'
import { parseScales } from '../ratings/files/parse-scales'
import { readRatings } from '../ratings/files/read-ratings'
import { scoreUnits } from '../ratings/score-units'
import { escapeLatex } from './escape-latex'
import { exportNames, tableNames, type ExportName } from './export-names'
import { methodsParagraph } from './methods'
import { writeExport } from './write-export'

const awkward = [
  '=1+1',
  '<script>alert(1)</script>',
  '50% & $x_1$ #{~^}',
  '\\input{nothing} [a](b) *c* | `d`',
  'Größe, "原文" 🙂 -- ł\n\nNew paragraph',
  '[1] -2',
  "'=x",
]

const evaluation = simulate({ sources: 14, systems: [0, 0.5, 1] }, 1)
evaluation.units.forEach((unit, at) => {
  unit.systems = at % 3 === 0 ? [awkward[1], awkward[0]] : [awkward[1 + (at % 3)]]
  Object.assign(unit, {
    pair: String(at),
    source: `The ${awkward[Math.floor(at / 3) % 7]} source of it all`,
    output: awkward[at % 7],
    columns: { [awkward[2]]: awkward[Math.floor(at / 3) % 4] },
  })
})
evaluation.units.sort((a, b) => a.item.localeCompare(b.item) || (a.systems[0] < b.systems[0] ? -1 : 1))
evaluation.about.title = evaluation.criteria[0].label = evaluation.criteria[0].question = awkward[1] + awkward[2]
evaluation.raters[5].excluded = awkward[3]
evaluation.metrics.push(
  ...(await scoreUnits(evaluation, [{ name: 'self-bleu' }, { name: 'self-chrf' }], {
    lang: 'en',
    models: {} as Models,
  })),
)
const report = reportOf(evaluation, { resamples: 50, seed: 7, normalize: 'z', by: [awkward[2]], judge: ['first'] })

const file = (name: ExportName, pairs?: number) => bytesOf(writeExport(name, evaluation, report, { pairs }))
const text = async (name: ExportName, pairs?: number) => (await file(name, pairs)).toString()

describe('exports', () => {
  it.each(exportNames)('%s says that its ratings are simulated', async (name) => {
    const bytes = await file(name)
    const content = /\.(zip|xlsx)$/.test(name)
      ? Object.values(unzipSync(bytes))
          .map((part) => strFromU8(part))
          .join('')
      : bytes.toString()
    expect(content).toMatch(name.startsWith('ratings.') ? /simulated/ : /Simulated ratings/)
    expect(content).not.toMatch(/NaN|\[object|\bundefined\b(?!:)/)
  })

  it('can all be written before anybody has rated', async () => {
    const empty = simulate({ sources: 0, systems: [0] }, 1)
    const written = (name: ExportName) => bytesOf(writeExport(name, empty, reportOf(empty, { resamples: 10 })))
    for (const name of exportNames.filter((name) => !/zip|xlsx/.test(name)))
      expect(String(await written(name))).not.toMatch(/NaN|Infinity/)
    const zip = await written('bundle.zip')
    expect((await readBundle(() => upload('bundle.zip', zip)))?.evaluation.criteria).toEqual(empty.criteria)
  })

  it('make up no pair that a user’s file already has', async () => {
    const mixed = await ratingsOf(['item,system,pair,rater,score', '1,a,,A,5', '1,b,1,A,2', '1,c,1,A,2', '1,d,_1,A,3'])
    const zip = await bytesOf(writeExport('bundle.zip', mixed, reportOf(mixed)))
    const bundle = await readBundle(() => upload('bundle.zip', zip))
    expect(bundle?.evaluation.units.map(({ systems }) => systems)).toEqual([['a'], ['b', 'c'], ['d']])
  })

  it('make a bundle from which every number is recomputed', async () => {
    const zip = await file('bundle.zip')
    const bundle = (await readBundle(() => upload('bundle.zip', zip)))!
    expect(report.metrics.map(({ systemScore }) => systemScore)).toEqual(['mean', 'mean', 'corpus', 'corpus'])
    expect(analyze(bundle.evaluation, bundle.options)).toEqual(
      nearly(JSON.parse(strFromU8(unzipSync(zip)['results.json']))),
    )
  })

  it('give the counted ratings and their texts back from CSV and JSON', async () => {
    for (const name of ['ratings.csv', 'ratings.json'] as const) {
      const read = await readRatings(upload(name, await file(name)), { scales: new Map([['', [1, 5]]]) })
      expect(read.units).toEqual(evaluation.units)
      expect(reportOf(read, { ...report.options, judge: [] }).criteria[0].agreement).toEqual(
        nearly(report.criteria[0].agreement),
      )
    }
  })

  it('keep texts as text in spreadsheets', async () => {
    for (const name of ['pairs.csv', 'pairs.xlsx'] as const) {
      const rows = await collect((await openTable(upload(name, await file(name)), { output: {}, item: {} })).rows)
      expect(new Set(rows.map(({ values }) => values.output))).toEqual(new Set(awkward))
    }
    expect(await text('pairs.csv')).not.toMatch(/(^|,)"?=/m)
    expect(strFromU8(unzipSync(await file('pairs.xlsx'))['xl/worksheets/sheet1.xml'])).not.toContain('<f>')
  })

  it('keep texts as text in Markdown and HTML', async () => {
    const rendered = renderToStaticMarkup(
      createElement(Markdown, { remarkPlugins: [remarkGfm] }, await text('pairs.md', 100)),
    )
    expect(rendered).toContain('>\\input{nothing} [a](b) *c* | `d`</td>')
    expect(rendered).toContain('>50% &amp; $x_1$ #{~^}</td>')
    const html = await text('agreement.html')
    expect(html).toContain('&#60;script&#62;alert(1)')
    expect(html).not.toMatch(/<script|<link|src=|href=/)
  })

  it('state sample, raters, exclusions, wording, scale, tests and signatures in the methods', async () => {
    const methods = await text('methods.txt')
    for (const part of [
      '14 sources',
      '5 raters',
      'left out the ratings of 1 rater: R6',
      `“${evaluation.criteria[0].question}”; 1 to 5`,
      'z-scores',
      'Holm',
      'seed 7',
      report.metrics[2].signature,
    ]) {
      expect(methods).toContain(part)
    }
  })

  it('say once that there is no agreement where nothing has two raters', async () => {
    const once = [
      'item,system,rater,criterion,score',
      '1,a,r,fluency,1',
      '2,a,r,fluency,3',
      '1,a,r,meaning,2',
      '2,a,r,meaning,5',
    ]
    const methods = methodsParagraph(scaleResults(reportOf(await ratingsOf(once))))
    expect(methods).toContain('Agreement cannot be given, since nothing was judged by two raters.')
    expect(methods).not.toContain('undefined')
  })

  it('keep advice to the user out of the methods, and what was done to the ratings in', async () => {
    const lines = ['item,system,rater,score', '1,A,a,1', '1,A,a,3', '1,a,b,NA', '1,a,a,5', '2,A,b,2']
    const read = await readRatings(upload('mine.csv', lines.join('\n')), { repeated: 'last' })
    const progress = { done: 3, planned: 8 }
    const study = { status: 'running', fingerprint: null, ratersPerItem: 2, sources: 2, systems: [], procedure: [] }
    const partial = reportOf({ ...read, about: { ...read.about, study: { ...study, progress } } })
    const methods = methodsParagraph(scaleResults(partial))
    for (const advice of ['mend the file', 'will change', 'No scale was stated', 'marked as unpaired']) {
      expect(partial.notices.map(({ text }) => text).join(' ')).toContain(advice)
      expect(methods).not.toContain(advice)
    }
    for (const fact of ['3 of the 8 planned', 'rule “last”', 'missing ratings', 'ends of the scale', 'same sources'])
      expect(methods).toContain(fact)
  })

  it('list items as people count them, among equally rated pairs too', async () => {
    const items = Array.from({ length: 10 }, (_, at) => at + 1)
    const lines = ['item,rater,score', ...items.map((item) => `${item},a,3`)]
    const ten = await readRatings(upload('ten.csv', lines.join('\n')), { scales: parseScales(['1..5']) })
    for (const pairs of [10, 9]) {
      const table = String(await bytesOf(writeExport('pairs.md', ten, reportOf(ten), { pairs })))
      const shown = [...table.matchAll(/^\| (\d+) /gm)].map(([, item]) => Number(item))
      expect(shown).toHaveLength(pairs)
      expect(shown).toEqual(items.filter((item) => shown.includes(item)))
    }
  })
})

describe.skipIf(spawnSync('pdflatex', ['--version']).error && skipFor('pdflatex with booktabs and lmodern'))(
  'LaTeX',
  () => {
    function compile(source: string): string {
      const cwd = mkdtempSync(path.join(tmpdir(), 'parapanel-latex-'))
      onTestFinished(() => rmSync(cwd, { recursive: true }))
      writeFileSync(path.join(cwd, 'table.tex'), source)
      const { status, stdout } = spawnSync(
        'pdflatex',
        ['-interaction=nonstopmode', '-halt-on-error', '-no-shell-escape', '-draftmode', 'table.tex'],
        { cwd, encoding: 'utf8' },
      )
      return status === 0 ? 'compiled' : stdout.slice(-1500)
    }

    it.each(tableNames)('compiles %s.tex', async (name) =>
      expect(compile(await text(`${name}.tex`, 100))).toBe('compiled'),
    )

    it('compiles the datasheet, whatever its guidelines hold', async () => {
      const guidelines = [...awkward, '', '原'.repeat(20_000)].join('\n')
      const setup = { sampling: [], screens: awkward, training: [], checks: [], questionnaire: awkward }
      const study = {
        ...{ status: 'closed', fingerprint: null, ratersPerItem: 2, sources: 14, systems: awkward, procedure: [] },
        progress: { done: 1, planned: 1 },
        setup: { ...setup, guidelines, consent: awkward[3], quota: null, leaseMinutes: 30 },
      }
      const sheet = writeExport('datasheet.tex', evaluation, { ...report, about: { ...report.about, study } })
      expect(compile(String(await bytesOf(sheet)))).toBe('compiled')
    })

    it('compiles the methods, and every character up to the arrows', async () => {
      const characters = Array.from({ length: 0x2200 }, (_, code) => escapeLatex(String.fromCodePoint(code))).join('\n')
      const body = `${await text('methods.tex')}\n${characters}\n\\end{document}`
      const table = await text('pairs.tex')
      expect(compile(table.slice(0, table.lastIndexOf('\\end{document}')) + body)).toBe('compiled')
    })
  },
)
