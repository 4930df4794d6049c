import { expect, it } from 'vitest'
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
