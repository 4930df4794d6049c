import { createCipheriv, createDecipheriv, createHash } from 'node:crypto'
import type { Study } from '../studies/open-study'
import { decisionKey, type DecisionKey } from './decisions'
import type { AskedQuestion } from './read-screens'

// The numbers of screens and units follow the order of the systems, so they leave the server only enciphered, as one
// block. The key comes from the study's id, which an expert never gets, and so an id survives a move to another server.

const CIPHER = 'aes-256-ecb'
const keyOf = ({ id }: Study): Buffer => createHash('sha256').update(`labels ${id}`).digest()

export function labelId(study: Study, question: AskedQuestion): string {
  const { screenId, unitId, criterion } = decisionKey(question)
  const block = Buffer.alloc(16)
  block.writeInt32BE(screenId, 0)
  block.writeInt32BE(unitId, 4)
  block[8] = study.design.criteria.findIndex(({ name }) => name === criterion)
  return createCipheriv(CIPHER, keyOf(study), null).setAutoPadding(false).update(block).toString('hex')
}

/** Undefined for an id that this study did not make. */
export function readLabelId(study: Study, id: string): DecisionKey | undefined {
  if (!/^[0-9a-f]{32}$/.test(id)) return undefined
  const block = createDecipheriv(CIPHER, keyOf(study), null).setAutoPadding(false).update(id, 'hex')
  if (block.subarray(9).some(Boolean)) return undefined
  return {
    screenId: block.readInt32BE(0),
    unitId: block.readInt32BE(4),
    criterion: study.design.criteria[block[8]].name,
  }
}
