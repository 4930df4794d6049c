import type { Press } from '../keyboard-layouts'
import type { Stretch } from './pieces'
import type { Marking, Side } from './selection'

// The arrow keys follow the lines as the browser has broken them, so this reads the words' places off the page.

/** The words of one question's texts: the source's, if omissions are asked for, and then the output's. */
const wordsOnPage = (name: string, side?: Side): HTMLElement[] => [
  ...document.querySelectorAll<HTMLElement>(
    `[data-marking="${name}"]${side ? `[data-side=${side}]` : ''} [data-start]`,
  ),
]

/** The word that the arrow keys move on from. */
export const wordAtCursor = ({ name, selection }: Pick<Marking, 'name' | 'selection'>): HTMLElement | undefined =>
  selection &&
  wordsOnPage(name, selection.side).findLast(({ dataset }) => Number(dataset.start) <= selection.head.start)

/** The nearest word on the next line of `words`, which come in the order of travel. */
function onNextLine(from: HTMLElement, words: HTMLElement[]): HTMLElement | undefined {
  const box = (word: HTMLElement): DOMRect => word.getBoundingClientRect()
  const sameLine = (a: HTMLElement, b: HTMLElement): boolean =>
    a.parentElement === b.parentElement && Math.abs(box(a).top - box(b).top) < box(a).height / 2
  const first = words.find((word) => !sameLine(word, from))
  const middle = (word: HTMLElement): number => box(word).left + box(word).width / 2
  const distance = (word: HTMLElement): number => Math.abs(middle(word) - middle(from))
  return first && words.filter((word) => sameLine(word, first)).sort((a, b) => distance(a) - distance(b))[0]
}

function destination(marking: Marking, { key, shiftKey }: Press): HTMLElement | undefined {
  const from = wordAtCursor(marking)
  const own = wordsOnPage(marking.name, marking.selection?.side ?? 'output')
  if (key === 'End') return own.at(-1)
  // An empty output leaves only the source to mark.
  if (key === 'Home' || !from) return own[0] ?? wordsOnPage(marking.name)[0]
  const rightToLeft = getComputedStyle(from).direction === 'rtl'
  const forward = key === 'ArrowDown' || key === (rightToLeft ? 'ArrowLeft' : 'ArrowRight')
  const words = shiftKey ? own : wordsOnPage(marking.name)
  const ahead = forward ? words.slice(words.indexOf(from) + 1) : words.slice(0, words.indexOf(from)).reverse()
  return (key === 'ArrowUp' || key === 'ArrowDown' ? onNextLine(from, ahead) : ahead[0]) ?? from
}

export const movesCursor = (key: string): boolean => key.startsWith('Arrow') || key === 'Home' || key === 'End'

/** The word that an arrow key, Home or End leads to, which is scrolled into view. With Shift, it stays in its text. */
export function moveCursor(marking: Marking, event: Press): { side: Side; word: Stretch } | undefined {
  const element = destination(marking, event)
  if (!element) return undefined
  element.scrollIntoView({ block: 'nearest' })
  const start = Number(element.dataset.start)
  const side = element.parentElement?.dataset.side as Side
  return { side, word: { start, end: start + [...element.textContent].length } }
}
