'use client'

import type { ReactElement } from 'react'
import { Checkbox, Input } from '@/app/_ui/field'
import { placeholdersIn } from '@/core/questions/placeholders'
import type { DatasetExtras } from '@/lib/corpora/dataset-extras'
import type { Design } from '@/lib/studies/design'
import { ChoiceAt, SwitchAt, TextAt } from './controls'
import { useDraft } from './draft'

export interface Extras extends DatasetExtras {
  /** All values of the columns that have only a few. */
  fewValues: { column: string; value: string }[]
}

/** The columns whose values raters read, as context or in a question. */
export const shownColumns = ({ context = [], criteria }: Design): string[] => [
  ...new Set([...context.map(({ column }) => column), ...criteria.flatMap(({ question }) => placeholdersIn(question))]),
]

/** Most data sets have nothing but their texts, and then the designer leaves this section out. */
export const hasContext = (design: Design, { columnNames, hasReferences }: Extras): boolean =>
  hasReferences || columnNames.length > 0 || Boolean(design.showReferences || design.context?.length)

function ShownColumns({ names }: { names: string[] }): ReactElement {
  const { design, set, errorAt } = useDraft()
  const { context = [], criteria } = design
  const error = errorAt('context')
  return (
    <fieldset className="min-w-0 space-y-2" tabIndex={-1} data-invalid={error && true}>
      <legend className="mb-1 text-sm font-medium">Columns that raters see</legend>
      <p className="text-muted text-xs">Leave out any that gives a system away, or that holds earlier ratings.</p>
      {[...new Set([...names, ...context.map(({ column }) => column)])].map((column) => {
        const index = context.findIndex((entry) => entry.column === column)
        return (
          <div key={column}>
            <Checkbox
              label={column}
              hint={!names.includes(column) && 'This data set has no such column.'}
              error={errorAt(`context.${index}.column`)}
              checked={index >= 0}
              onChange={() => set('context', index >= 0 ? context.toSpliced(index, 1) : [...context, { column }])}
            />
            {index >= 0 && (
              <div className="my-1 ml-6.5 max-w-sm space-y-2">
                <TextAt optional path={`context.${index}.label`} label="Under the heading" placeholder={column} />
                {criteria.some(({ showsSource }) => !showsSource) && (
                  <SwitchAt optional path={`context.${index}.alone`} label="Also on screens without the source" />
                )}
              </div>
            )}
          </div>
        )
      })}
      {error && <p className="text-bad text-xs font-medium">{error}</p>}
    </fieldset>
  )
}

/** Words for raters in place of a column's codes. */
function Wording({ column, values }: { column: string; values: string[] }): ReactElement {
  const { design, set, errorAt } = useDraft()
  const { wording = [] } = design
  const given = wording.filter((entry) => entry.column === column).map(({ value }) => value)
  return (
    <fieldset className="grid min-w-0 gap-3 sm:grid-cols-2">
      <legend className="mb-2 text-sm font-semibold">What raters read for the values of {column}</legend>
      {[...new Set([...values, ...given])].map((value) => {
        const index = wording.findIndex((entry) => entry.column === column && entry.value === value)
        const write = (words: string): void =>
          set('wording', wording.toSpliced(index < 0 ? wording.length : index, 1, { column, value, words }))
        return (
          <Input
            key={value}
            label={value}
            placeholder={value}
            value={wording[index]?.words ?? ''}
            error={errorAt(`wording.${index}.words`)}
            onChange={({ target }) => write(target.value)}
          />
        )
      })}
    </fieldset>
  )
}

export function ContextSection({
  extras: { columnNames, hasReferences, fewValues },
}: {
  extras: Extras
}): ReactElement {
  const { design } = useDraft()
  const { showReferences, criteria, context = [], wording = [] } = design
  const valuesOf = (column: string): string[] => fewValues.flatMap((each) => (each.column === column ? each.value : []))
  const hidesSource = criteria.some(({ showsSource }) => !showsSource) || showReferences === 'always'
  return (
    <>
      {(hasReferences || showReferences) && (
        <ChoiceAt
          optional
          path="showReferences"
          label="References"
          className="max-w-sm"
          options={{
            '': 'Not shown',
            'with-source': 'Shown with the source',
            ...(hidesSource && { always: 'Shown on every screen' }),
          }}
        />
      )}
      {columnNames.length + context.length > 0 && <ShownColumns names={columnNames} />}
      {shownColumns(design)
        .filter((column) => [...fewValues, ...wording].some((each) => each.column === column))
        .map((column) => (
          <Wording key={column} column={column} values={valuesOf(column)} />
        ))}
    </>
  )
}
