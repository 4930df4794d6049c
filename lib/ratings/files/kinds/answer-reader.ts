import type { Row } from '../../../formats/read-table'
import type { RatedCriterion } from '../../criterion'
import type { Detail } from '../../evaluation'

/** The columns that only some kinds of question have. In a file without such a question they are extra columns. */
export const kindRoles = {
  system_a: { names: [['model a', 'system 1', 'model 1', 'sys a', 'left system', 'system left']] },
  system_b: { names: [['model b', 'system 2', 'model 2', 'sys b', 'right system', 'system right']] },
  output_a: { names: [['text a', 'response a', 'candidate a', 'output 1']] },
  output_b: { names: [['text b', 'response b', 'candidate b', 'output 2']] },
  choice: { names: ['winner', 'preference', 'preferred'] },
  screen: {},
  rank: {},
  position: {},
  side: {},
  start: {},
  end: {},
  category: {},
  severity: {},
  weight: {},
}
export type KindRole = keyof typeof kindRoles

/** A row of a ratings file, and the cell of it that holds the answer, which is empty if there is none. */
export interface AnswerRow {
  row: Row<KindRole | 'item' | 'system' | 'source' | 'output'>
  cell: string
  rater: string
  /** A text as the file has it, before it was trimmed and normalised. */
  raw(role: 'source' | 'output'): string | undefined
}

/** What a row says of one output. */
export interface ReadAnswer {
  /** Only where the row holds two outputs. */
  of?: { system: string; output?: string }
  score: number
  detail?: Detail
}

/** Reads the rows of one criterion, and learns its settings from them. */
export interface AnswerReader {
  roles: readonly KindRole[]
  /** Nothing for a missing answer. */
  read(row: AnswerRow): ReadAnswer[]
  finish(): { criterion: RatedCriterion; notes: string[] }
}

/** All that a file says of a criterion's wording. */
export const unworded = (name: string): { name: string; label: string; question: string } => ({
  name,
  label: name,
  question: '',
})
