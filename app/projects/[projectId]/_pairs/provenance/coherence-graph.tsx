import type { ReactElement } from 'react'
import type { CoherenceGraph } from '@/inference/generators/generator'
import { fixed } from '@/lib/stats/format'

interface Props {
  graph: CoherenceGraph
  /** The output's sentences, as indices into the source. */
  order: number[]
}

interface Link {
  from: number
  to: number
  probability: number
  edge: boolean
  taken: boolean
}

/** Beyond this many sentences, arrows between all of them are a tangle, and a matrix is drawn instead. */
const MOST_IN_CIRCLE = 8
const SIZE = 280
const NODE = 15

const describe = ({ from, to, probability }: Link) => `${from + 1} before ${to + 1}: ${fixed(probability)}`

function Circle({ links, count }: { links: Link[]; count: number }): ReactElement {
  const place = (index: number) => {
    const angle = (2 * Math.PI * index) / count
    const radius = SIZE / 2 - NODE - 4
    return [SIZE / 2 + radius * Math.sin(angle), SIZE / 2 - radius * Math.cos(angle)]
  }
  const arrow = (link: Link) => {
    const [[x1, y1], [x2, y2]] = [place(link.from), place(link.to)]
    const end = Math.round(Math.hypot(x2 - x1, y2 - y1) - NODE - 3)
    const turn = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI
    return (
      <g
        key={`${link.from} ${link.to}`}
        transform={`translate(${x1.toFixed(1)} ${y1.toFixed(1)}) rotate(${turn.toFixed(1)}) translate(0 3)`}
        className={link.taken ? 'text-accent' : 'text-edge'}
      >
        <title>{describe(link)}</title>
        <path
          d={`M${NODE + 3} 0H${end - 8}`}
          stroke="currentColor"
          strokeWidth={link.taken ? 3 : 1}
          strokeDasharray={link.edge ? undefined : '5 4'}
        />
        <path d={link.taken ? `M${end} 0l-12 -6v12z` : `M${end} 0l-9 -3.5v7z`} fill="currentColor" />
      </g>
    )
  }
  return (
    <>
      {links.map(arrow)}
      {Array.from({ length: count }, (_, index) => (
        <g
          key={index}
          transform={`translate(${place(index)
            .map((value) => value.toFixed(1))
            .join(' ')})`}
        >
          <circle r={NODE} className="fill-sunken stroke-edge" />
          <text textAnchor="middle" dominantBaseline="central" className="fill-ink text-[13px] font-semibold">
            {index + 1}
          </text>
        </g>
      ))}
    </>
  )
}

function Matrix({ links, count }: { links: Link[]; count: number }): ReactElement {
  const margin = 20
  const cell = (SIZE - margin) / count
  const at = (index: number) => Number((margin + index * cell).toFixed(1))
  const square = ({ from, to }: Link) => `M${at(to)} ${at(from)}H${at(to + 1)}V${at(from + 1)}H${at(to)}z`
  const step = count <= 15 ? 1 : count <= 60 ? 5 : 10
  const labelled = [...Array(count).keys()].filter((index) => index === 0 || (index + 1) % step === 0)
  return (
    <>
      <rect x={margin} y={margin} width={SIZE - margin} height={SIZE - margin} className="fill-sunken" />
      <path
        d={links
          .filter(({ taken }) => !taken)
          .map(square)
          .join('')}
        className="fill-edge/40"
      />
      {links
        .filter(({ taken }) => taken)
        .map((link) => (
          <path key={link.from} d={square(link)} className={link.edge ? 'fill-accent' : 'fill-surface stroke-accent'}>
            <title>{describe(link)}</title>
          </path>
        ))}
      {labelled.map((index) => (
        <g key={index} textAnchor="middle" dominantBaseline="central" className="fill-muted text-[10px]">
          <text x={at(index + 0.5)} y={margin / 2}>
            {index + 1}
          </text>
          <text x={margin / 2} y={at(index + 0.5)}>
            {index + 1}
          </text>
        </g>
      ))}
    </>
  )
}

/** The graph of equation 1, with the path that the output takes through it. */
export function CoherenceGraphView({ graph: { probabilities, threshold }, order }: Props): ReactElement {
  const count = probabilities.length
  const successor = new Map(order.map((sentence, at) => [sentence, order[at + 1]]))
  const links = probabilities
    .flatMap((row, from) =>
      row.map((probability, to) => ({
        from,
        to,
        probability,
        edge: from !== to && probability >= threshold,
        taken: successor.get(from) === to,
      })),
    )
    .filter(({ edge, taken }) => edge || taken)
    .sort((a, b) => Number(a.taken) - Number(b.taken))
  const onEdges = links.filter(({ edge, taken }) => edge && taken).length
  const inCircle = count <= MOST_IN_CIRCLE
  const Drawing = inCircle ? Circle : Matrix
  return (
    <figure className="flex flex-wrap items-center gap-x-8 gap-y-3 border-t pt-4">
      <svg
        viewBox={`0 0 ${SIZE} ${SIZE}`}
        role="img"
        aria-label="Coherence graph"
        className={inCircle ? 'w-60' : 'w-80 max-w-full'}
      >
        <Drawing links={links} count={count} />
      </svg>
      <figcaption className="max-w-prose min-w-0 flex-1 basis-56 space-y-2 text-sm">
        <p className="font-medium">Coherence graph</p>
        <p className="text-muted">
          {inCircle
            ? 'An arrow from one sentence to another'
            : "A filled square in one sentence's row and another's column"}{' '}
          is an edge: the model puts them in that order with a probability of {threshold} or more. The output&apos;s
          path is coloured, and {inCircle ? 'dashed' : 'hollow'} where it has no edge to follow.
        </p>
        <p className="text-accent font-medium tabular-nums">{order.map((index) => index + 1).join(' → ')}</p>
        <p className="text-muted">
          Steps that follow an edge: {onEdges} of {order.length - 1}.
        </p>
      </figcaption>
    </figure>
  )
}
