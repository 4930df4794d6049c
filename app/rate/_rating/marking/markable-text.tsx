'use client'

import { clsx } from 'clsx'
import { useMemo, useRef, type MouseEvent, type PointerEvent, type ReactElement } from 'react'
import { uncover } from './in-reach'
import { overlap, piecesOf, type Piece } from './pieces'
import { extendTo, isSevere, selectWord, stretchOf, type Marking, type Side } from './selection'

interface MarkableTextProps {
  text: string
  side: Side
  marking: Marking
}

/**
 * A text whose words can be selected: by a click or a drag, or by a tap on the first word and one on the last. The
 * browser's own selection is not used, since on a phone it needs a long press and brings up a menu.
 */
export function MarkableText({ text, side, marking }: MarkableTextProps): ReactElement {
  const { name, criterion, marks, select } = marking
  const pieces = useMemo(() => piecesOf(text), [text])
  const selection = marking.selection?.side === side ? marking.selection : undefined
  const selected = selection && stretchOf(selection, marks)
  const press = useRef<{ word?: Piece; touch?: boolean; dragged?: boolean }>({})

  const pieceAt = ({ target }: MouseEvent): Piece | undefined => pieces[Number((target as HTMLElement).dataset.piece)]
  /** A press just beside a word still means a word. */
  function wordAt(event: MouseEvent): Piece | undefined {
    const piece = pieceAt(event)
    return piece && pieces.find(({ blank, start }) => !blank && start >= piece.start)
  }

  function drag(event: PointerEvent): void {
    const { word, touch, dragged } = press.current
    const head = pieceAt(event)
    if (touch || event.buttons !== 1 || !word || !head || head.blank) return
    if (dragged ? head === selection?.head : head === word) return
    press.current.dragged = true
    select({ side, anchor: word, head })
  }

  function click(event: MouseEvent): void {
    const { touch, dragged } = press.current
    press.current = {}
    const word = wordAt(event)
    if (dragged || !word) return
    const unmarked = selection && selection.mark === undefined
    if (unmarked && overlap(selection.anchor, word)) select(undefined)
    else if (selection && (event.shiftKey || (touch && unmarked))) select(extendTo(selection, word))
    else select(selectWord(side, word, marks))
    uncover(event.target as Element)
  }

  return (
    <span
      data-marking={name}
      data-side={side}
      className="block touch-manipulation leading-[1.85] select-none pointer-coarse:leading-[2.1]"
      onPointerDown={(event) => (press.current = { word: wordAt(event), touch: event.pointerType !== 'mouse' })}
      onPointerMove={drag}
      onClick={click}
    >
      {pieces.map((piece, at) => {
        const covering = marks.filter((mark) => mark.side === side && overlap(mark, piece))
        const within = selected && overlap(selected, piece)
        const unmarked = within && selection?.mark === undefined
        const severe = covering.some((mark) => isSevere(criterion, mark))
        return (
          <span
            key={at}
            data-piece={at}
            data-start={piece.blank ? undefined : piece.start}
            className={clsx(
              'scroll-mt-[32dvh] scroll-mb-[45dvh] py-0.5 pointer-coarse:py-1',
              !piece.blank && 'cursor-pointer',
              covering.length > 0 && (severe ? 'border-bad' : 'border-warn'),
              covering.length > 1 ? 'border-b-4 border-double' : covering.length > 0 && 'border-b-2',
              unmarked && 'bg-accent text-on-accent',
              !unmarked && covering.length > 0 && (severe ? 'bg-bad/20' : 'bg-warn-soft'),
              !unmarked && covering.length === 0 && !piece.blank && 'hover:bg-accent/15',
              within && !unmarked && 'shadow-[0_-2px_0_var(--accent),0_2px_0_var(--accent)]',
            )}
          >
            {piece.text}
          </span>
        )
      })}
    </span>
  )
}
