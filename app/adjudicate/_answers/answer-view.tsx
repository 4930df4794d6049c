import { diffArrays } from 'diff'
import type { ReactElement, ReactNode } from 'react'
import type { ScreenTexts } from '@/core/questions/answers'
import type { Rank } from '@/core/questions/comparison'
import type { AskedCriterion } from '@/core/questions/question'
import type { Span } from '@/core/questions/spans'
import type { Ballot } from '@/lib/adjudication/tally'
import { piecesOf, textOf } from '../../rate/_rating/marking/pieces'
import { letterAt } from '../../rate/_rating/words'

interface AnswerViewProps {
  criterion: AskedCriterion
  answer: Ballot
  texts: ScreenTexts
  lang: string
}

/** "B › A = C". Outputs that were neither the best nor the worst stand together in the middle, unordered. */
function ranksInWords(ranks: Rank[]): string {
  if (ranks.every((rank) => rank === ranks[0])) return 'No difference'
  if (ranks.length === 2) return `Version ${letterAt(ranks.indexOf(1))}`
  if (ranks.includes(null)) return `Best ${letterAt(ranks.indexOf(1))}, worst ${letterAt(ranks.indexOf(ranks.length))}`
  const levels = [...new Set(ranks)].sort((a, b) => a! - b!)
  return levels
    .map((level) => ranks.flatMap((rank, at) => (rank === level ? letterAt(at) : [])).join(' = '))
    .join(' › ')
}

function marksInWords(marks: Span[], { source, outputs }: ScreenTexts, lang: string): ReactNode {
  if (marks.length === 0) return 'No errors'
  return marks.map((mark, at) => (
    <span key={at} className="block">
      <bdi lang={lang} translate="no" className="font-serif">
        “{textOf(mark.side === 'source' ? (source ?? '') : outputs[0], mark)}”
      </bdi>{' '}
      <span className="text-muted text-xs font-normal">
        {[mark.severity, mark.category, mark.side === 'source' && 'missing'].filter(Boolean).join(', ')}
      </span>
    </span>
  ))
}

function edits(output: string, corrected: string, lang: string): ReactNode {
  if (corrected.trim() === output.trim()) return 'Needs no change'
  const [before, after] = [output, corrected].map((text) => piecesOf(text).map((piece) => piece.text))
  const changes = diffArrays(before, after, { maxEditLength: 2000 })?.map(({ added, removed, value }, at) => {
    const text = value.join('')
    if (added)
      return (
        <ins key={at} className="bg-good-soft rounded-sm">
          {text}
        </ins>
      )
    return removed ? (
      <del key={at} className="bg-bad-soft text-muted rounded-sm">
        {text}
      </del>
    ) : (
      text
    )
  })
  return (
    <span lang={lang} dir="auto" translate="no" className="block font-serif font-normal whitespace-pre-wrap">
      {changes ?? corrected}
    </span>
  )
}

function inWords({ criterion, answer, texts, lang }: AnswerViewProps): ReactNode {
  const [first] = answer
  switch (criterion.kind) {
    case 'scale':
      return [String(first), criterion.labels[String(first)]].filter(Boolean).join(' · ')
    case 'category':
      return (first as string[]).join(', ')
    case 'comparison':
      return ranksInWords(answer as Rank[])
    case 'spans':
      return marksInWords(first as Span[], texts, lang)
    case 'text':
      return edits(texts.outputs[0], first as string, lang)
  }
}

/** An answer of any kind, to be read beside others. */
export function AnswerView(props: AnswerViewProps): ReactElement {
  return <span className="min-w-0 font-medium wrap-anywhere">{inWords(props)}</span>
}
