'use client'

import Link from 'next/link'
import { useState, type ReactElement } from 'react'
import { Frame } from '@/app/rate/_rating/frame'
import { ScreenForm } from '@/app/rate/_rating/screen-form'
import { Stop } from '@/app/rate/_rating/stop'
import { Welcome } from '@/app/rate/_rating/welcome'
import { wordsOf } from '@/app/rate/_rating/words'
import { feedbackOn, type Feedback } from '@/lib/studies/feedback'
import type { StudyPreview } from '@/lib/studies/preview-study'
import type { Answers } from '@/lib/studies/screen'

/** The rater's own pages, over a few screens and with no server behind them. */
export function Preview({
  briefing,
  screens,
  expectations,
  back,
}: Pick<StudyPreview, 'briefing' | 'screens' | 'expectations'> & { back: string }): ReactElement {
  const [{ index, feedback }, setPlace] = useState<{ index: number; feedback?: Feedback }>({ index: -1 })
  const next = (): void => setPlace({ index: index + 1 })
  const screen = screens[index]
  const banner = (
    <p lang="en" dir="ltr" className="bg-warn-soft flex flex-wrap justify-center gap-x-4 px-3 py-1.5 text-sm">
      Preview: nothing is saved.
      {index < screens.length && (
        <button type="button" className="link" onClick={next}>
          Next screen
        </button>
      )}
      <Link href={back} className="link">
        Back to the study
      </Link>
    </p>
  )
  return (
    <Frame briefing={briefing} banner={banner}>
      {index < 0 && <Welcome preview briefing={briefing} onBegin={next} />}
      {screen && (
        <ScreenForm
          key={screen.id}
          {...{ briefing, screen, feedback }}
          onContinue={next}
          onSubmit={({ answers }) =>
            answers && expectations[index]
              ? setPlace({
                  index,
                  feedback: feedbackOn(answers as Answers, 0, expectations[index], briefing.criteria, screen),
                })
              : next()
          }
        />
      )}
      {index >= screens.length && <Stop t={wordsOf(briefing)} state="previewed" />}
    </Frame>
  )
}
