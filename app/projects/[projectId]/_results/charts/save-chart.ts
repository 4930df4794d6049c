import { light } from './theme'

const SVG = 'http://www.w3.org/2000/svg'
const PADDING = 12
const NOTE_HEIGHT = 22
/** About 300 dots an inch at the size that the chart has on screen. */
const PNG_SCALE = 3

function element(name: string, attributes: Record<string, string | number>): Element {
  const node = document.createElementNS(SVG, name)
  for (const [attribute, value] of Object.entries(attributes)) node.setAttribute(attribute, String(value))
  return node
}

/** Makes a drawn chart stand alone: on white, without links, and with any warning that the page shows above it. */
function standalone(svg: SVGSVGElement, note?: string) {
  const width = Number(svg.getAttribute('width')) + 2 * PADDING
  const height = Number(svg.getAttribute('height')) + 2 * PADDING + (note ? NOTE_HEIGHT : 0)
  svg.setAttribute('width', String(width))
  svg.setAttribute('height', String(height))
  svg.setAttribute('viewBox', `${-PADDING} ${-PADDING} ${width} ${height}`)
  for (const link of svg.querySelectorAll('a')) link.replaceWith(...link.childNodes)
  svg.prepend(element('rect', { x: -PADDING, y: -PADDING, width, height, fill: light.surface }))
  if (note)
    svg.appendChild(
      element('text', { x: 0, y: height - 2 * PADDING - 2, 'text-anchor': 'start', fill: light.low }),
    ).textContent = note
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

export async function saveChart(
  svg: SVGSVGElement,
  title: string,
  format: 'svg' | 'png',
  note?: string,
): Promise<void> {
  const picture = standalone(svg, note)
  const link = document.createElement('a')
  link.href = URL.createObjectURL(format === 'svg' ? picture.blob : await toPng(picture))
  link.download = `${title.toLowerCase().replace(/[^\p{L}\p{M}\p{N}]+/gu, '-')}.${format}`
  link.click()
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000)
}
