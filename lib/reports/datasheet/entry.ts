type Sentence = string | false | undefined

/** One question of the datasheet. It has what is known, or a request to the author, or both. */
export interface Entry {
  /** As in HEDS 3.0. The words of the question are ours. */
  number: string
  question: string
  answer: string
  /** What the author has to add. */
  open?: string
}

export interface Section {
  title: string
  entries: Entry[]
}

/** A question that nothing in `known` answers is left to the author, so no question is ever blank. */
export function entry(number: string, question: string, known: Sentence | Sentence[] = [], open?: Sentence): Entry {
  const answer = [known].flat().filter(Boolean).join(' ')
  return { number, question, answer, open: open || (answer ? undefined : 'Please answer.') }
}
