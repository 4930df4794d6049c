'use client'

import type { ReactElement } from 'react'
import { Select } from '@/app/_ui/field'
import { raterChoices, raterHints, sourceChoices } from '../follow-choices'
import { ChoiceAt } from './controls'
import { useDraft } from './draft'

/** `launched` are the studies that it can follow. */
export function FollowSection({ launched }: { launched: { id: string; name: string }[] }): ReactElement {
  const { design, set, errorAt } = useDraft()
  const { follows } = design
  const unknown = follows && !launched.some(({ id }) => id === follows.study)
  return (
    <>
      <Select
        label="Follows"
        value={follows?.study ?? ''}
        error={
          unknown ? 'This project has not launched that study. Choose another, or none.' : errorAt('follows.study')
        }
        hint={follows && 'The studies that it follows in turn count too.'}
        onChange={({ target: { value: study } }) =>
          set('follows', study ? { sources: 'new', raters: 'any', ...follows, study } : undefined)
        }
      >
        <option value="">No other study</option>
        {unknown && <option value={follows.study}>A study from elsewhere</option>}
        {launched.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </Select>
      {follows && (
        <div className="grid gap-3 sm:grid-cols-2">
          <ChoiceAt path="follows.sources" label="Which sources" options={sourceChoices} />
          <ChoiceAt
            path="follows.raters"
            label="Which raters"
            hint={raterHints[follows.raters]}
            options={raterChoices}
          />
        </div>
      )}
    </>
  )
}
