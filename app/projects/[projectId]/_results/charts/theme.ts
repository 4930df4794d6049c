export interface Theme {
  ink: string
  muted: string
  line: string
  surface: string
  /** The ends and the middle of a scale that runs both ways. Orange and blue stay apart in colour-blind eyes. */
  low: string
  middle: string
  high: string
}

/** Also the colours of a saved chart, which ends up on white paper. */
export const light: Theme = {
  ink: '#1d2327',
  muted: '#596066',
  line: '#e2dfd6',
  surface: '#ffffff',
  low: '#c2570c',
  middle: '#efede7',
  high: '#12699e',
}

export const dark: Theme = {
  ink: '#e9ebea',
  muted: '#a3adb2',
  line: '#30383d',
  surface: '#1a1f22',
  low: '#ee9a55',
  middle: '#2f363b',
  high: '#62b5e5',
}

export const FONT = 'Inter, system-ui, -apple-system, "Segoe UI", Roboto, "Noto Sans", sans-serif'
export const FONT_SIZE = 12

let ruler: CanvasRenderingContext2D | null | undefined

export function textWidth(text: string): number {
  ruler ??= document.createElement('canvas').getContext('2d')
  if (!ruler) return text.length * 7
  ruler.font = `${FONT_SIZE}px ${FONT}`
  return ruler.measureText(text).width
}

export const widest = (texts: string[]): number => Math.ceil(Math.max(0, ...texts.map(textWidth)))

/** Cuts a name in the middle, since systems' names often differ only at the end. */
export function shorten(text: string, width: number): string {
  const characters = [...text]
  for (let keep = Math.min(characters.length, 80); keep > 2; keep--) {
    const cut =
      keep === characters.length
        ? text
        : [...characters.slice(0, keep >> 1), '…', ...characters.slice(-Math.ceil(keep / 2))].join('')
    if (textWidth(cut) <= width) return cut
  }
  return characters.slice(0, 2).join('')
}

/** The colour of a value from -1 to 1, and that of a number written on it. */
export function shade(value: number, theme: Theme): { fill: string; text: string } {
  const channels = (hex: string) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16))
  const strength = Math.min(1, Math.abs(value))
  const [from, to] = [channels(theme.middle), channels(value < 0 ? theme.low : theme.high)]
  const mixed = from.map((channel, at) => Math.round(channel + (to[at] - channel) * strength))
  const [red, green, blue] = mixed.map((channel) => (channel / 255) ** 2.2)
  const luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue
  return { fill: `rgb(${mixed.join(',')})`, text: luminance > 0.19 ? '#0b0f11' : '#ffffff' }
}
