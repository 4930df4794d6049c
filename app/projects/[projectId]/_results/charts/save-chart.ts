import { light, shorten, textWidth } from './theme'

const SVG = 'http://www.w3.org/2000/svg'
const PADDING = 12
const NOTE_HEIGHT = 22
const LINE_HEIGHT = 17
/** About 300 dots an inch at the size that the chart has on screen. */
const PNG_SCALE = 3

function element(name: string, attributes: Record<string, string | number>): Element {
  const node = document.createElementNS(SVG, name)
  for (const [attribute, value] of Object.entries(attributes)) node.setAttribute(attribute, String(value))
  return node
}

/** SVG does not wrap text. A tenth of the width is spare, for bold type and for a reader who lacks our font. */
function wrap(text: string, width: number): string[] {
  const lines: string[] = []
  for (const word of text.split(/\s+/)) {
    const longer = `${lines.at(-1)} ${word}`
    if (lines.length > 0 && textWidth(longer) <= 0.9 * width) lines[lines.length - 1] = longer
    else lines.push(textWidth(word) > 0.9 * width ? shorten(word, 0.9 * width) : word)
  }
  return lines
}

interface Wording {
  title: string
  caption: string
  note?: string
}

/** Makes a drawn chart stand alone: on white, without links, and with what the page says above it. */
function standalone(svg: SVGSVGElement, { title, caption, note }: Wording) {
  const width = Number(svg.getAttribute('width')) + 2 * PADDING
  const heading = [
    ...wrap(title, width).map((text) => ({ text, 'font-weight': 600, fill: light.ink })),
    ...wrap(caption, width).map((text) => ({ text, fill: light.muted })),
  ]
  const top = -PADDING - LINE_HEIGHT * (heading.length + 1)
  const bottom = Number(svg.getAttribute('height')) + (note ? NOTE_HEIGHT : 0)
  const height = Math.ceil(bottom + PADDING - top)
  svg.setAttribute('width', String(width))
  svg.setAttribute('height', String(height))
  svg.setAttribute('viewBox', `${-PADDING} ${top} ${width} ${height}`)
  for (const link of svg.querySelectorAll('a')) link.replaceWith(...link.childNodes)
  svg.prepend(element('rect', { x: -PADDING, y: top, width, height, fill: light.surface }))
  const write = (text: string, attributes: Record<string, string | number>) =>
    svg.appendChild(element('text', { x: 0, 'text-anchor': 'start', ...attributes })).append(text)
  heading.forEach(({ text, ...look }, line) => write(text, { y: LINE_HEIGHT * (line - heading.length), ...look }))
  if (note) write(note, { y: bottom - 2, fill: light.low })
  return { width, height, blob: new Blob([new XMLSerializer().serializeToString(svg)], { type: 'image/svg+xml' }) }
}

async function toPng({ width, height, blob }: ReturnType<typeof standalone>): Promise<Blob> {
  const image = new Image()
  image.src = URL.createObjectURL(blob)
  await image.decode()
  const canvas = new OffscreenCanvas(width * PNG_SCALE, height * PNG_SCALE)
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height)
  URL.revokeObjectURL(image.src)
  return canvas.convertToBlob({ type: 'image/png' })
}

export async function saveChart(svg: SVGSVGElement, format: 'svg' | 'png', wording: Wording): Promise<void> {
  const picture = standalone(svg, wording)
  const link = document.createElement('a')
  link.href = URL.createObjectURL(format === 'svg' ? picture.blob : await toPng(picture))
  link.download = `${wording.title.toLowerCase().replace(/[^\p{L}\p{M}\p{N}]+/gu, '-')}.${format}`
  link.click()
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000)
}
