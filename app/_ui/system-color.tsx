import type { ReactElement } from 'react'

// Okabe and Ito's palette without its black and yellow, then colours from Paul Tol's muted scheme.
const palette = [
  '#0072b2',
  '#e69f00',
  '#009e73',
  '#cc79a7',
  '#56b4e9',
  '#d55e00',
  '#999933',
  '#aa4499',
  '#44aa99',
  '#888888',
]

/** One colour per system, by its place among `systems` in code-point order. Pass all systems, not a filtered view. */
export function systemColors(systems: string[]): Map<string, string> {
  return new Map([...new Set(systems)].sort().map((system, index) => [system, palette[index % palette.length]]))
}

export function SystemName({ name, color }: { name: string; color: string | undefined }): ReactElement {
  return (
    <span className="inline-flex items-center gap-2">
      <span className="size-2.5 shrink-0 rounded-full" style={{ background: color }} aria-hidden />
      {name}
    </span>
  )
}
