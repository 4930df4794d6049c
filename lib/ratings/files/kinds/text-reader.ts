import { errorAt } from '../../../formats/place'
import { cellFault } from '../../../formats/read-table'
import { unworded, type AnswerReader } from './answer-reader'

/** With `correction`, each answer is the output as the rater would have it. */
export const textReader = (name: string, correction: boolean): AnswerReader => ({
  roles: [],
  read({ cell, row }) {
    const fault = cellFault(cell)
    if (fault) throw errorAt(row, `the answer ${fault}`)
    return cell === '' ? [] : [{ score: NaN, detail: { text: cell } }]
  },
  finish: () => ({ criterion: { kind: 'text', ...unworded(name), correction, required: false }, notes: [] }),
})
