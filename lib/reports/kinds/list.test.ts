import { describe, expect, it } from 'vitest'
import { reportSchema } from '../../analysis/report'
import { bytesOf, ratingsOf, reportOf } from '../../analysis/testing/files'
import { simulateKinds } from '../../analysis/testing/simulate-kinds'
import type { Evaluation } from '../../ratings/evaluation'
import { parseKinds } from '../../ratings/files/kinds/list'
import { exportNames, type ExportName } from '../export-names'
import { writeExport } from '../write-export'

const mixed = () => simulateKinds({ sources: 12, systems: [0.5, 0, -0.5], meetings: 'all' }, 1)

function exporter(evaluation: Evaluation) {
  const report = reportSchema.parse(reportOf(evaluation, { resamples: 20 }))
  return async (name: ExportName) => (await bytesOf(writeExport(name, evaluation, report))).toString()
}

describe('the exports of other kinds than scales', () => {
  const none = new Int32Array()
  const written = () => ratingsOf(['item,rater,score', '1,r,It <b>reads</b> well'], { kinds: parseKinds(['text']) })
  it.each<[string, () => Evaluation | Promise<Evaluation>]>([
    ['a mixed study', mixed],
    ['an excluded rater', () => ({ ...mixed(), raters: mixed().raters.with(0, { name: 'R1', excluded: 'too fast' }) })],
    [
      'no ratings',
      () => ({
        ...mixed(),
        ratings: { criterion: none, rater: none, unit: none, score: new Float64Array(), detail: [] },
      }),
    ],
    ['one comparison', () => ratingsOf(['item,rater,system_a,system_b,choice', '1,r,x,y,a'])],
    ['written answers', written],
  ])('can all be written for %s, with no broken number', async (_, evaluation) => {
    const text = exporter(await evaluation())
    for (const name of exportNames) {
      const content = await text(name)
      if (!/xlsx|zip/.test(name)) expect(content, name).not.toMatch(/NaN|Infinity|undefined[,.)\]]|\[object/)
    }
  })

  it('hold each kind’s table, agreement and method', async () => {
    const text = exporter(mixed())
    for (const name of ['human.md', 'human.tex', 'human.csv', 'agreement.html'] as const)
      expect(await text(name), name).toMatch(/Comparisons: preference.*Labels: meaning.*Severities: errors/s)
    expect(await text('automatic.csv')).toContain('S03')
    expect(await text('methods.txt')).toMatch(/Bradley and Terry 1952.*Passonneau 2006.*Freitag et al. 2021/)
    const { criteria } = JSON.parse(await text('agreement.json'))
    expect(criteria).toMatchObject(
      ['comparison', 'category', 'category', 'spans'].map((kind) => ({ kind, agreement: { 'alpha-nominal': {} } })),
    )
  })

  it('say when a question was asked only after some answer', async () => {
    const evaluation = mixed()
    const onlyIf = { criterion: 'meaning', labels: ['unclear', 'changed'] }
    evaluation.criteria = evaluation.criteria.map((each) => (each.name === 'errors' ? { ...each, onlyIf } : each))
    for (const name of ['methods.txt', 'human.md'] as const)
      expect(await exporter(evaluation)(name)).toContain(
        'errors was asked only where a rater had answered meaning with “unclear” or',
      )
  })

  it('keep labels and written answers as text', async () => {
    const lines = ['item,rater,score', '1,r,<i>50%</i>', '1,s,=1+1']
    const text = exporter(await ratingsOf(lines, { kinds: parseKinds(['category']) }))
    expect(await text('agreement.html')).not.toContain('<i>')
    expect(await text('human.tex')).toContain('50\\%')
    expect(await text('human.csv')).not.toMatch(/(^|,)"?=1/m)
    expect(await exporter(await written())('pairs.csv')).toContain('It <b>reads</b> well')
  })
})
