import { ParaPanelError } from '@/core/error'

/** Cuts tokens into as few windows of at most `room` as possible, and of equal size, so that none is a scrap. */
export function evenWindows<Token>(tokens: Token[], room: number): Token[][] {
  if (room < 1) throw new ParaPanelError('invalid', 'The model has no room for a text beside its special tokens.')
  const count = Math.max(1, Math.ceil(tokens.length / room))
  const edge = (index: number) => Math.round((index * tokens.length) / count)
  return Array.from({ length: count }, (_, index) => tokens.slice(edge(index), edge(index + 1)))
}

/** Runs the parts of all items together, so that they share batches, and hands each item its own results. */
export async function acrossParts<Part, Result>(
  items: Part[][],
  run: (parts: Part[]) => Promise<Result[]>,
): Promise<Result[][]> {
  const results = await run(items.flat())
  let taken = 0
  return items.map((parts) => results.slice(taken, (taken += parts.length)))
}
