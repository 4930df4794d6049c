import { clsx } from 'clsx'
import { useImperativeHandle, useRef, type ReactElement } from 'react'
import type { TextQuestion } from '@/core/questions/text'
import { repairText } from '@/core/repair-text'
import { ChoiceButton, ROW } from './choice'
import type { InputProps } from './input'

type Props = InputProps<TextQuestion, string>

const MOST_CHARACTERS = 20_000

const BOX = 'control block field-sizing-content max-h-[50dvh] min-h-16 scroll-mb-28'

function FreeText({ t, criterion, value = '', onChange, ref }: Props): ReactElement {
  const box = useRef<HTMLTextAreaElement>(null)
  // The first letter moves into the box, and is typed there.
  useImperativeHandle(ref, () => ({ press: ({ key }) => void (/^(\S|Dead)$/u.test(key) && box.current?.focus()) }))
  return (
    <>
      <textarea
        ref={box}
        data-answer
        data-takes-focus
        dir="auto"
        aria-label={criterion.label}
        maxLength={MOST_CHARACTERS}
        value={value}
        // Pasted text can hold characters for which the server would refuse the whole screen.
        onChange={({ target }) => onChange(repairText(target.value) || undefined)}
        className={BOX}
      />
      <p className="text-muted mt-1.5 text-xs max-sm:hidden pointer-coarse:hidden">{t.textKeys}</p>
    </>
  )
}

/** The box starts with the output, which is no answer until the rater edits it or says that it can stay. */
function Correction({ t, criterion, texts: { outputs, lang }, value, onChange, ref }: Props): ReactElement {
  const [output] = outputs
  const box = useRef<HTMLTextAreaElement>(null)
  const edited = value !== undefined && value !== output
  useImperativeHandle(ref, () => ({
    press({ key }) {
      if (key === '1') box.current?.focus()
      // One stray key must not undo the rater's edits.
      else if (key === '0' && !edited) onChange(output)
      else return undefined
      return key === '0' ? 'next' : 'stay'
    },
  }))
  return (
    <>
      <textarea
        ref={box}
        data-answer
        lang={lang}
        dir="auto"
        translate="no"
        // The browser's underlines would tell the rater what to correct.
        spellCheck={false}
        autoCorrect="off"
        autoCapitalize="off"
        aria-label={criterion.label}
        maxLength={MOST_CHARACTERS}
        value={value ?? output}
        onChange={({ target }) => onChange(repairText(target.value))}
        className={clsx(BOX, 'font-serif text-[1.0625rem]! leading-relaxed')}
      />
      <div className={clsx(ROW, 'mt-1.5')}>
        <ChoiceButton keyCap="1" chosen={edited} onClick={() => box.current?.focus()}>
          {edited ? t.edited : t.edit}
        </ChoiceButton>
        <ChoiceButton
          keyCap={edited ? undefined : '0'}
          chosen={value === output}
          onClick={() => onChange(value === undefined ? output : undefined)}
        >
          {edited ? t.undoEdits : t.noChange}
        </ChoiceButton>
      </div>
      <p className="text-muted mt-1.5 text-xs max-sm:hidden pointer-coarse:hidden">{t.textKeys}</p>
    </>
  )
}

export const TextInput = (props: Props): ReactElement =>
  props.criterion.correction ? <Correction {...props} /> : <FreeText {...props} />
