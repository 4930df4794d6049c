'use client'

import * as Plot from '@observablehq/plot'
import { Download } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { useEffect, useRef, type MouseEvent, type ReactElement } from 'react'
import { Button } from '@/app/_ui/button'
import { saveChart } from './save-chart'
import { dark, FONT, FONT_SIZE, light, type Theme } from './theme'

export interface ChartProps {
  /** For screen readers, and the heading and the name of the saved file. */
  title: string
  /** Which statistic is drawn. On the page the card says so, and a saved chart has no card. */
  caption: string
  /** Printed on the saved chart, which travels without the page's notices. */
  note?: string
}

type Drawing = (width: number, theme: Theme) => Plot.PlotOptions

/** A chart saved from a phone is still meant for a paper. */
const LEAST_SAVED_WIDTH = 640

function draw(design: Drawing, title: string, width: number, theme: Theme): SVGSVGElement {
  const style = {
    fontFamily: FONT,
    fontSize: `${FONT_SIZE}px`,
    color: theme.ink,
    background: 'none',
    maxWidth: 'none',
    overflow: 'visible',
  }
  const svg = Plot.plot({ width, style, figure: false, ...design(width, theme) }) as SVGSVGElement
  // Plot labels its groups by kind of mark, which tells a listener nothing.
  for (const group of svg.querySelectorAll('g[aria-label]')) group.removeAttribute('aria-label')
  for (const link of svg.querySelectorAll('a')) {
    link.setAttribute('aria-label', link.textContent)
    // There can be thousands. The keyboard reaches the same texts through the tables.
    link.setAttribute('tabindex', '-1')
  }
  svg.setAttribute('role', 'group')
  svg.setAttribute('aria-label', title)
  return svg
}

/** Draws a chart to fit its place and the colour scheme, and saves it as SVG or PNG. */
export function Figure({
  title,
  caption,
  note,
  design,
  height,
}: ChartProps & { design: Drawing; height: number }): ReactElement {
  const holder = useRef<HTMLDivElement>(null)
  const router = useRouter()

  useEffect(() => {
    const place = holder.current!
    const scheme = matchMedia('(prefers-color-scheme: dark)')
    let width = 0
    const redraw = () => {
      width = place.clientWidth
      if (width > 0) place.replaceChildren(draw(design, title, width, scheme.matches ? dark : light))
    }
    const observer = new ResizeObserver(() => place.clientWidth !== width && redraw())
    observer.observe(place)
    scheme.addEventListener('change', redraw)
    return () => {
      observer.disconnect()
      scheme.removeEventListener('change', redraw)
    }
  }, [design, title])

  function follow(event: MouseEvent) {
    const href = (event.target as Element).closest('a')?.href as SVGAnimatedString | undefined
    if (!href || event.ctrlKey || event.metaKey || event.shiftKey) return
    event.preventDefault()
    router.push(href.baseVal)
  }
  const save = (format: 'svg' | 'png') =>
    saveChart(draw(design, title, Math.max(LEAST_SAVED_WIDTH, holder.current!.clientWidth), light), format, {
      title,
      caption,
      note,
    })

  return (
    <figure>
      <div
        ref={holder}
        role="region"
        aria-label={title}
        tabIndex={0}
        onClick={follow}
        style={{ minHeight: height }}
        className="overflow-x-auto overflow-y-hidden [&_a:hover]:opacity-75"
      />
      <div className="-mr-2 -mb-2 flex justify-end print:hidden">
        {(['svg', 'png'] as const).map((format) => (
          <Button
            key={format}
            variant="quiet"
            size="small"
            className="text-xs"
            aria-label={`Save “${title}” as ${format.toUpperCase()}`}
            onClick={() => save(format)}
          >
            <Download aria-hidden />
            {format.toUpperCase()}
          </Button>
        ))}
      </div>
    </figure>
  )
}
