import { clsx } from 'clsx'
import type { ComponentProps, ReactElement, ReactNode } from 'react'

/** The key that presses a button, printed in its corner wherever a keyboard is likely. */
export function KeyCap({ children }: { children: string | undefined }): ReactNode {
  if (!children) return null
  return (
    <kbd
      aria-hidden
      className="absolute start-1 top-1 rounded border border-current/40 px-1 font-sans text-[0.625rem] font-normal uppercase max-sm:hidden pointer-coarse:hidden"
    >
      {children}
    </kbd>
  )
}

interface Look {
  keyCap?: string
  chosen?: boolean
  small?: boolean
}

const look = ({ keyCap, chosen, small }: Look): string =>
  clsx(
    'relative flex min-w-0 cursor-pointer touch-manipulation flex-col items-center justify-center rounded-lg border px-1.5 py-1',
    'text-center leading-tight font-medium wrap-anywhere hyphens-auto select-none',
    'has-focus-visible:outline-accent has-focus-visible:outline-2 has-focus-visible:outline-offset-1',
    small ? 'min-h-9 text-xs' : 'min-h-11 text-sm',
    keyCap && (small ? 'sm:pointer-fine:px-6' : 'sm:pointer-fine:px-5'),
    chosen ? 'border-accent bg-accent text-on-accent' : 'border-edge/60 bg-surface hover:bg-accent-soft',
  )

/** A radio button, or with `type="checkbox"` a checkbox, in the shape of a button. */
export function Choice({ keyCap, chosen, small, children, ...input }: Look & ComponentProps<'input'>): ReactElement {
  return (
    <label className={look({ keyCap, chosen, small })}>
      <input
        type="radio"
        checked={chosen}
        {...input}
        className="absolute inset-0 z-1 size-full cursor-pointer opacity-0"
      />
      {children}
      <KeyCap>{keyCap}</KeyCap>
    </label>
  )
}

/** A button that looks like a choice. Give `chosen` if it stays pressed. */
export function ChoiceButton({
  keyCap,
  chosen,
  small,
  children,
  ...button
}: Look & ComponentProps<'button'>): ReactElement {
  return (
    <button
      type="button"
      aria-pressed={chosen}
      {...button}
      className={clsx(
        look({ keyCap, chosen, small }),
        'disabled:bg-surface disabled:cursor-default disabled:opacity-45',
      )}
    >
      {children}
      <KeyCap>{keyCap}</KeyCap>
    </button>
  )
}

/** Equally wide buttons in one row. */
export const ROW = 'grid auto-cols-fr grid-flow-col gap-1 sm:gap-1.5'
