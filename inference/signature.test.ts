import { expect, it } from 'vitest'
import { formatSignature } from './signature'

it('sorts fields, drops undefined ones and cites a model by revision', () => {
  const model = { id: 'org/model', revision: '0123456789abcdef' }
  expect(formatSignature('m', 2, { model, idf: false, layer: 9, lang: undefined })).toBe(
    'm|v:2|idf:no|layer:9|model:org/model@0123456789ab',
  )
})

it('keeps a value from posing as another field', () => {
  expect(formatSignature('m', 1, { a: 'x|b:y' })).not.toBe(formatSignature('m', 1, { a: 'x', b: 'y' }))
})
