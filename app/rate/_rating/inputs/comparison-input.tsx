import { Fragment, useImperativeHandle, useState, type ReactElement } from 'react'
import type { ComparisonQuestion } from '@/core/questions/comparison'
import { letterAt } from '../words'
import { Choice, ChoiceButton, ROW } from './choice'
import type { InputProps } from './input'
import { extremesOf, orderOf, ranksOf, ranksOfExtremes, type Extremes, type Ranks } from './ranks'

type Props = InputProps<ComparisonQuestion, Ranks>

/** The output that a key names, by its number or by its letter. */
function outputOf(key: string, outputs: string[]): number | undefined {
  const output = outputs.findIndex((_, at) => key === String(at + 1) || key.toUpperCase() === letterAt(at))
  return output < 0 ? undefined : output
}

const keyOf = (output: number): string => (output < 9 ? String(output + 1) : letterAt(output))

/** The keys go in the order of reading, so a tie's is 2. */
function Pair({ t, name, criterion, value = [], onChange, ref }: Props): ReactElement {
  const choices = [
    { label: t.version({ letter: 'A' }), letter: 'a', ranks: [1, 2] },
    ...(criterion.ties ? [{ label: t.tie, letter: '=', ranks: [1, 1] }] : []),
    { label: t.version({ letter: 'B' }), letter: 'b', ranks: [2, 1] },
  ]
  useImperativeHandle(ref, () => ({
    press({ key }) {
      const choice = choices.find(({ letter }, at) => key === String(at + 1) || key.toLowerCase() === letter)
      if (choice) onChange(choice.ranks)
      return choice && 'next'
    },
  }))
  return (
    <div className={ROW}>
      {choices.map(({ label, ranks }, at) => (
        <Choice
          key={label}
          name={name}
          keyCap={String(at + 1)}
          chosen={ranks.every((rank, output) => rank === value[output])}
          onChange={() => onChange(ranks)}
        >
          {label}
        </Choice>
      ))}
    </div>
  )
}

function BestAndWorst({ t, name, criterion, texts: { outputs }, value = [], onChange, ref }: Props): ReactElement {
  const allTie = value.filter((rank) => rank === 1).length > 1
  const tieAll = (): void => onChange(outputs.map(() => 1))
  const chosen = allTie ? {} : extremesOf(value)
  const next = chosen.best !== undefined && chosen.worst === undefined ? 'worst' : 'best'
  const change = (extremes: Extremes): void => onChange(ranksOfExtremes(extremes, outputs.length))
  function choose(end: keyof Extremes, output: number): void {
    const other = end === 'best' ? 'worst' : 'best'
    change({ [end]: output, [other]: chosen[other] === output ? undefined : chosen[other] })
  }
  useImperativeHandle(ref, () => ({
    press({ key }) {
      const output = outputOf(key, outputs)
      if (criterion.ties && (key === '0' || key === '=')) {
        tieAll()
        return 'next'
      }
      if (key === 'Backspace' && next === 'worst') change({})
      else if (output === undefined) return undefined
      else if (next === 'best') change({ best: output })
      else if (output !== chosen.best) {
        choose('worst', output)
        return 'next'
      }
      return 'stay'
    },
  }))
  return (
    <div className="grid grid-cols-1 gap-1.5">
      {(['best', 'worst'] as const).map((end) => (
        <Fragment key={end}>
          <span aria-hidden className="text-sm font-medium">
            {t[end]}
          </span>
          <div role="radiogroup" aria-label={t[end]} className={ROW}>
            {outputs.map((_, output) => (
              <Choice
                key={output}
                name={`${name}-${end}`}
                aria-label={t.version({ letter: letterAt(output) })}
                keyCap={end === next ? keyOf(output) : undefined}
                chosen={chosen[end] === output}
                onChange={() => choose(end, output)}
              >
                <span className="text-base font-semibold">{letterAt(output)}</span>
              </Choice>
            ))}
          </div>
        </Fragment>
      ))}
      {criterion.ties && (
        <ChoiceButton small keyCap="0" chosen={allTie} onClick={tieAll}>
          {t.tie}
        </ChoiceButton>
      )}
    </div>
  )
}

/** The outputs are picked from the best to the worst, much as one would write the order down: B = A › C. */
function Ranking({ t, criterion, texts: { outputs }, value = [], onChange, ref }: Props): ReactElement {
  const order = orderOf(value)
  const placed = order.flat()
  const complete = placed.length === outputs.length
  const [wantsTie, setWantsTie] = useState(false)
  const canTie = criterion.ties && placed.length > 0 && !complete
  const tying = wantsTie && canTie

  function change(changed: number[][]): void {
    setWantsTie(false)
    onChange(ranksOf(changed, outputs.length))
  }
  const add = (output: number): void =>
    change(tying ? order.with(-1, [...order[order.length - 1], output]) : [...order, [output]])
  const remove = (output: number): void => change(order.map((tied) => tied.filter((each) => each !== output)))

  useImperativeHandle(ref, () => ({
    press({ key }) {
      const output = outputOf(key, outputs)
      if (key === '0' || key === '=') setWantsTie(canTie && !tying)
      else if (key === 'Backspace' && tying) setWantsTie(false)
      else if (key === 'Backspace' && placed.length > 0) remove(placed[placed.length - 1])
      else if (output === undefined) return undefined
      else if (complete) change([[output]])
      else if (!placed.includes(output)) {
        add(output)
        if (placed.length === outputs.length - 1) return 'next'
      }
      return 'stay'
    },
  }))

  const written = order.map((tied) => tied.map(letterAt).join(' = ')).join('  ›  ')
  return (
    <>
      <div className={ROW}>
        {outputs.map((_, output) => (
          <ChoiceButton
            key={output}
            aria-label={[t.version({ letter: letterAt(output) }), value[output] && t.place({ rank: value[output] })]
              .filter(Boolean)
              .join(' ')}
            keyCap={keyOf(output)}
            chosen={placed.includes(output)}
            onClick={() => (placed.includes(output) ? remove(output) : add(output))}
          >
            <span className="text-base font-semibold">{letterAt(output)}</span>{' '}
            <span className="h-4 text-xs font-normal whitespace-nowrap">
              {value[output] && t.place({ rank: value[output] })}
            </span>
          </ChoiceButton>
        ))}
      </div>
      <div className="mt-1.5 space-y-1.5">
        <div className={ROW}>
          {criterion.ties && (
            <ChoiceButton small keyCap="0" chosen={tying} disabled={!canTie} onClick={() => setWantsTie(!tying)}>
              {t.nextTies}
            </ChoiceButton>
          )}
          <ChoiceButton small disabled={placed.length === 0} onClick={() => change([])}>
            {t.startAgain}
          </ChoiceButton>
        </div>
        <p aria-live="polite" className="text-sm whitespace-pre-wrap">
          <bdi dir="ltr">
            <strong className="font-semibold">{written}</strong>
            {!complete && placed.length > 0 && <span className="text-muted">{tying ? ' = …' : '  ›  …'}</span>}
          </bdi>
          {placed.length === 0 && <span className="text-muted">{t.pickBest}</span>}
        </p>
      </div>
    </>
  )
}

/** Two outputs are a pair in any form, as when a source has fewer outputs than the others. */
export function ComparisonInput(props: Props): ReactElement {
  if (props.texts.outputs.length === 2) return <Pair {...props} />
  return props.criterion.form === 'best-worst' ? <BestAndWorst {...props} /> : <Ranking {...props} />
}
