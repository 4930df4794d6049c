'use client'

import { useState, type ReactElement, type ReactNode } from 'react'
import { repairText } from '@/core/repair-text'
import type { Briefing } from '@/lib/studies/screen'
import { useKept } from '../../_ui/browser-store'
import { Button } from '../../_ui/button'
import { Card } from '../../_ui/card'
import { Checkbox, Input, Select } from '../../_ui/field'
import { Markdown } from '../../_ui/markdown'
import { Notice } from '../../_ui/notice'
import { wordsOf } from './words'

interface WelcomeProps {
  briefing: Briefing
  /** Where answers to the questionnaire survive a reload. Consent is given anew. */
  draftKey?: string
  /** In a preview, nothing is saved, so it promises nothing. */
  preview?: boolean
  note?: ReactNode
  onBegin: (answers: { consent: boolean; questionnaire: string[] }) => void
  /** For someone from the open link, whose place then comes free. */
  onDecline?: () => void
}

/** Consent, the questionnaire and the guidelines. Nothing reaches the server until the rater starts. */
export function Welcome({ briefing, draftKey, preview, note, onBegin, onDecline }: WelcomeProps): ReactElement {
  const { consent, questionnaire, guidelines } = briefing
  const t = wordsOf(briefing)
  const [answers, setAnswers] = useKept(
    draftKey,
    questionnaire.map(() => ''),
  )
  const [declining, setDeclining] = useState(false)
  return (
    <form
      method="post"
      className="mx-auto w-full max-w-2xl space-y-4 px-3 py-6 sm:px-6"
      onSubmit={(event) => {
        event.preventDefault()
        onBegin({ consent: new FormData(event.currentTarget).has('consent'), questionnaire: answers.map(repairText) })
      }}
    >
      {consent && (
        <Card title={t.consent}>
          <Markdown>{consent}</Markdown>
          <Checkbox className="mt-4 font-medium" name="consent" label={t.agree} required />
        </Card>
      )}
      {questionnaire.length > 0 && (
        <Card title={t.aboutYou}>
          <div className="space-y-4">
            {questionnaire.map(({ question, options, required }, index) => {
              const field = {
                required,
                label: required ? question : `${question} (${t.optional})`,
                value: answers[index],
                onChange: ({ target }: { target: { value: string } }) =>
                  setAnswers(answers.map((old, at) => (at === index ? target.value : old))),
              }
              if (options.length === 0) return <Input key={index} maxLength={1000} pattern=".*\S.*" {...field} />
              return (
                <Select key={index} {...field}>
                  <option value="">{t.choose}</option>
                  {options.map((option, place) => (
                    <option key={place} value={option}>
                      {option}
                    </option>
                  ))}
                </Select>
              )
            })}
          </div>
        </Card>
      )}
      {guidelines && (
        <Card title={t.guidelines}>
          <Markdown>{guidelines}</Markdown>
        </Card>
      )}
      {note}
      <div className="flex flex-wrap items-center gap-4">
        <Button type="submit" variant="primary" size="large">
          {t.begin}
        </Button>
        {onDecline && (
          <Button variant="quiet" aria-expanded={declining} onClick={() => setDeclining(!declining)}>
            {t.decline}
          </Button>
        )}
        {!preview && (
          <p className="text-muted flex-1 basis-60 text-sm">
            {briefing.placeMinutes ? t.placeKept({ minutes: briefing.placeMinutes }) : t.comeBack}
          </p>
        )}
      </div>
      {declining && (
        <Notice tone="warn">
          <p>{t.declineText}</p>
          <Button autoFocus variant="danger" size="small" className="mt-2" onClick={onDecline}>
            {t.declineConfirm}
          </Button>
        </Notice>
      )}
    </form>
  )
}
