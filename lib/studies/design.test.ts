import { expect, it } from 'vitest'
import { docExample } from '@/scripts/dev/testing/doc-example'
import { canonicalDesign, designSchema, readDesign } from './design'
import { protocolDesign } from './protocols/list'

const design = designSchema.parse(protocolDesign('document', 'en'))
const older = { ...design, criteria: design.criteria.map(({ kind, ...criterion }) => criterion) }

it('reads a design that was stored before a field existed, and leaves that field out of its fingerprint', () => {
  expect(readDesign(older)).toEqual(design)
  expect(canonicalDesign(design)).toBe(JSON.stringify(older))
})

it('holds a stored design to its fields alone, so that a stricter rule locks no study', () => {
  const stored = { ...design, practiceToPass: 30 }
  expect(designSchema.safeParse(stored).success).toBe(false)
  expect(readDesign(stored)).toEqual(stored)
})

it('refuses a newer format by name', () => {
  expect(() => readDesign({ ...design, format: 2 })).toThrow('newer version of ParaPanel')
})

it('limits the lists of a new design, and opens a stored one whose lists are longer', () => {
  const stored = { ...design, sample: { ...design.sample, systems: Array(2001).fill('A') } }
  expect(designSchema.safeParse(stored).error?.issues).toMatchObject([{ path: ['sample', 'systems'] }])
  expect(readDesign(stored)).toEqual(stored)
})

it('accepts the manual’s example', () =>
  expect(designSchema.parse(JSON.parse(docExample('studies.md', 'json'))).criteria).toHaveLength(2))

const criterion = (name, fields) => ({ name, label: name, question: 'Well?', ...fields })
const same = criterion('same', { kind: 'category', choices: [{ label: 'yes' }, { label: 'no' }] })
const pair = criterion('better', { kind: 'comparison' })
const why = (fields) => criterion('why', { kind: 'text', onlyIf: { criterion: 'same', labels: ['no'] }, ...fields })
const practice = (expect, fields) => [{ source: 'A cat.', output: 'A dog.', expect, ...fields }]

it.each([
  ['criteria.0.onlyIf.criterion', { criteria: [why(), same] }],
  ['criteria.1.onlyIf.criterion', { criteria: [same, why({ showsSource: false })] }],
  ['criteria.1.onlyIf.labels', { criteria: [same, why({ onlyIf: { criterion: 'same', labels: ['maybe'] } })] }],
  ['criteria.1.onlyIf.min', { criteria: [same, why({ onlyIf: { criterion: 'same', min: 1 } })] }],
  ['criteria.0.choices.1.label', { criteria: [{ ...same, choices: [{ label: 'a' }, { label: 'a' }] }] }],
  [
    'criteria.1.name',
    {
      criteria: [
        { ...same, name: 'screen' },
        { ...same, name: 'item' },
      ],
    },
  ],
  ['comparisons.size', { criteria: [{ ...pair, form: 'best-worst' }], comparisons: { size: 7 } }],
  ['practice.0.others', { criteria: [pair], practice: practice([{ criterion: 'better', place: 'best' }]) }],
  [
    'practice.0.expect.1.criterion',
    {
      criteria: [same, pair],
      practice: practice([
        { criterion: 'same', labels: ['no'] },
        { criterion: 'better', place: 'best' },
      ]),
    },
  ],
  [
    'practice.0.expect.0.words',
    {
      criteria: [criterion('marks', { kind: 'spans' })],
      practice: practice([{ criterion: 'marks', errors: true, words: 'bird' }]),
    },
  ],
  [
    'practice.0.columns.style',
    {
      criteria: [{ ...same, question: 'Is it {style}?' }],
      practice: practice([{ criterion: 'same', labels: ['no'] }]),
    },
  ],
])('names %s as the field to change', (path, fields) => {
  const { error } = designSchema.safeParse({ name: 'Study', title: 'Study', ...fields })
  expect(error?.issues.map((issue) => issue.path.join('.'))).toEqual([path])
})
