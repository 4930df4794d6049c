import { clsx } from 'clsx'
import type { ReactElement, ReactNode } from 'react'
import type { Briefing, ShownScreen } from '@/lib/studies/screen'
import type { Ranks } from './inputs/ranks'
import { MarkableText } from './marking/markable-text'
import type { Marking } from './marking/selection'
import { PinnedSource } from './pinned-source'
import { ShownText } from './shown-text'
import type { AnswerSheet, Asked } from './use-answers'
import { letterAt, wordsOf } from './words'

interface ScreenLayoutProps {
  briefing: Briefing
  screen: ShownScreen
  sheet: AnswerSheet
  field: (question: Asked) => ReactNode
  /** Stand above the texts, and below the questions. */
  above: ReactNode
  below: ReactNode
}

type Arrangement = 'single' | 'pair' | 'beside-source'

/** A single output stands under its source, and so do two that are compared. More stand beside it. */
function arrangementOf({ outputs, source }: ShownScreen, { current }: AnswerSheet): Arrangement {
  if (outputs.length === 2 && current.output === null) return 'pair'
  return outputs.length > 1 && source !== null ? 'beside-source' : 'single'
}

const widths = { single: 'max-w-2xl', pair: 'max-w-4xl', 'beside-source': 'max-w-6xl' }

export const widthOf = (screen: ShownScreen, sheet: AnswerSheet): string => widths[arrangementOf(screen, sheet)]

/** Roughly what a question takes of the window's height. */
function heightInRem(criterion: Briefing['criteria'][number]): number {
  if (criterion.kind === 'spans') return 14 + 2.5 * Math.ceil(criterion.categories.length / 3)
  if (criterion.kind === 'category') return 3.5 + 4 * Math.ceil(criterion.choices.length / 2)
  return criterion.kind === 'text' ? 11 : 7
}

const CARD = 'bg-surface min-w-0 rounded-xl border shadow-xs'

/** Columns of the data set that the design shows. */
function Context({ entries = [], lang }: { entries: ShownScreen['context']; lang: string }): ReactNode {
  if (entries.length === 0) return null
  return (
    <dl className="mb-3 space-y-1 border-b pb-3 text-sm last:m-0 last:border-0 last:p-0">
      {entries.map(({ label, value }, index) => (
        <div key={index} className="flex flex-wrap gap-x-2">
          <dt className="text-muted font-medium">{label}:</dt>
          <dd lang={lang} dir="auto" translate="no" className="min-w-0 wrap-break-word whitespace-pre-wrap">
            {value}
          </dd>
        </div>
      ))}
    </dl>
  )
}

/** Where a screen's texts and questions stand. */
export function ScreenLayout({ briefing, screen, sheet, field, above, below }: ScreenLayoutProps): ReactElement {
  const t = wordsOf(briefing)
  const { source, outputs, references = [], context = [] } = screen
  const { questions, current } = sheet
  const arrangement = arrangementOf(screen, sheet)
  const text = { lang: briefing.textLang, emptyText: t.emptyText }

  /** A text shows the marks of one question at a time: the current one, or else the first about that output. */
  const markingsOf = (output: number | null): Marking[] =>
    [current, ...questions].flatMap((each) => (each.output === output && each.marking) || [])
  const omissions = markingsOf(current.output).find(({ criterion }) => criterion.omissions)

  const given = (source !== null || references.length > 0 || context.length > 0) && (
    <>
      <Context entries={context} lang={text.lang} />
      {source !== null && (
        <ShownText heading={t.original} text={source} {...text}>
          {omissions && <MarkableText text={source} side="source" marking={omissions} />}
        </ShownText>
      )}
      {references.map((reference, index) => (
        <div key={index} className="mt-3 first:mt-0">
          <ShownText
            heading={references.length > 1 ? t.referenceNumber({ number: index + 1 }) : t.reference}
            text={reference}
            {...text}
          />
        </div>
      ))}
    </>
  )

  const headingOf = (index: number): string =>
    outputs.length > 1 ? t.version({ letter: letterAt(index) }) : source === null ? t.text : t.rewritten
  function output(index: number, lettered = false): ReactElement {
    const [marking] = markingsOf(index)
    return (
      <>
        <Context entries={screen.outputContext?.[index]} lang={text.lang} />
        <ShownText
          heading={headingOf(index)}
          letter={lettered ? letterAt(index) : undefined}
          picked={lettered && typeof (current.value as Ranks)[index] === 'number'}
          text={outputs[index]}
          against={briefing.highlightDifferences ? source : null}
          {...text}
        >
          {marking && <MarkableText text={outputs[index]} side="output" marking={marking} />}
        </ShownText>
      </>
    )
  }

  const comparing = current.output === null
  const frame = clsx('mx-auto mb-auto w-full px-3 py-4 sm:px-6 sm:py-6', widths[arrangement])
  const listed = comparing && arrangement !== 'pair'
  const cards = (
    <div className={clsx('grid grow', listed ? [CARD, 'divide-y'] : comparing && 'gap-2 sm:grid-cols-2 sm:gap-4')}>
      {outputs.map((_, index) => (
        <section
          key={index}
          aria-label={headingOf(index)}
          className={listed ? 'min-w-0 p-3 sm:px-4' : clsx(CARD, 'p-4 sm:p-5', !comparing && 'rounded-b-none')}
        >
          {output(index, listed)}
        </section>
      ))}
    </div>
  )

  if (arrangement !== 'beside-source') {
    const label = source === null ? t.context : t.original
    // The texts get room to spare, so that the buttons below them stay in place from screen to screen.
    const roomInRem = listed ? 5 * outputs.length : source === null ? 15 : 20
    const asked = briefing.criteria.filter(({ name }) => screen.criteria.includes(name))
    const takenInRem = asked.reduce((sum, criterion) => sum + heightInRem(criterion), 11)
    const minHeight = `min(100dvh - ${takenInRem}rem, ${roomInRem}rem)`
    return (
      <div className={clsx(frame, 'space-y-4')}>
        {above}
        <div>
          <div className="flex flex-col gap-3 sm:gap-4" style={{ minHeight }}>
            {given && (
              <section aria-label={label} className="bg-sunken min-w-0 rounded-xl border p-4 sm:p-5">
                {given}
              </section>
            )}
            {cards}
          </div>
          <div className={clsx(CARD, 'p-1.5 sm:p-2', comparing ? 'mt-3 sm:mt-4' : 'rounded-t-none border-t-0')}>
            {questions.map(field)}
          </div>
        </div>
        {below}
      </div>
    )
  }
  const columns = clsx(frame, 'grid gap-4 lg:grid-cols-[5fr_6fr] lg:gap-x-6')
  if (comparing)
    return (
      <div className={columns}>
        {above}
        {/* On a wide screen, the questions stay in view under the source. On a narrow one, they follow the outputs. */}
        <div className="sticky top-6 min-w-0 space-y-4 self-start max-lg:contents max-lg:space-y-0">
          <PinnedSource t={t} low>
            {given}
          </PinnedSource>
          <div className={clsx(CARD, 'order-1 p-1.5 sm:p-2')}>{questions.map(field)}</div>
        </div>
        <div className="min-w-0">{cards}</div>
        {below && <div className="order-2 col-span-full">{below}</div>}
      </div>
    )
  return (
    <div className={columns}>
      {above}
      <PinnedSource t={t}>{given}</PinnedSource>
      <div className="flex min-w-0 flex-col gap-4">
        {outputs.map((_, index) => (
          <section
            key={index}
            aria-label={headingOf(index)}
            className={clsx(CARD, 'scroll-mt-[32dvh] scroll-mb-24 lg:scroll-mt-6')}
          >
            <div className="border-b p-4 sm:p-5">{output(index)}</div>
            <div className="p-1.5 sm:p-2">{questions.filter((each) => each.output === index).map(field)}</div>
          </section>
        ))}
        {below}
      </div>
    </div>
  )
}
