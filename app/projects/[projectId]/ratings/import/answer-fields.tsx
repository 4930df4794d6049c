import type { ReactElement } from 'react'
import { Button } from '@/app/_ui/button'
import { Checkbox, Input, Select } from '@/app/_ui/field'
import type { FileKind } from '@/lib/ratings/files/kinds/list'
import { toggled, type ReadingProps } from './reading'

const kinds: Record<FileKind, string> = {
  scale: 'Points of a scale',
  category: 'Categories, without an order',
  comparison: 'Comparisons or rankings',
  spans: 'Marked spans',
  text: 'Free text',
  correction: 'Corrections of the output',
}

/** What kind of answer each criterion has, and what is needed to read that kind. */
export function AnswerFields({ reading, preview, onChange }: ReadingProps): ReactElement {
  // Until its columns are known, a file has no criteria, and the kind of its answers decides which columns it needs.
  const known = preview.criteria.length > 0 ? preview.criteria : [{ name: '', kind: 'scale', words: [] }]
  const criteria = known.map((each) => ({ ...each, kind: reading.kinds?.[each.name] ?? each.kind }))
  const hasScale = criteria.some(({ kind }) => kind === 'scale')
  return (
    <div className="grid items-start gap-4 sm:grid-cols-2 lg:grid-cols-4">
      {criteria.map(({ name, kind, words }) => {
        const ordered = reading.words?.[name] ?? []
        const order = (list: string[]) => onChange({ ...reading, words: { ...reading.words, [name]: list } })
        const asksOrder = kind === 'scale' && words.length > 0
        return (
          <div key={name} className={asksOrder ? 'col-span-full grid gap-4 sm:grid-cols-2 lg:grid-cols-4' : 'min-w-0'}>
            <div className="min-w-0 space-y-1.5">
              <Select
                label={
                  criteria.length === 1 && ['score', ''].includes(name)
                    ? 'The answers are'
                    : `“${name.slice(0, 60)}” has`
                }
                value={kind}
                onChange={({ target }) =>
                  onChange({
                    ...reading,
                    kinds: { ...reading.kinds, [name]: target.value },
                    words: { ...reading.words, [name]: [] },
                    lowerIsBetter: toggled(reading.lowerIsBetter, name, false),
                  })
                }
              >
                {Object.entries(kinds).map(([value, label]) => (
                  <option key={value} value={value}>
                    {label}
                  </option>
                ))}
              </Select>
              {kind === 'scale' && name && (
                <Checkbox
                  label="Lower is better"
                  aria-label={`Lower is better for ${name}`}
                  checked={reading.lowerIsBetter?.includes(name) ?? false}
                  onChange={({ target }) =>
                    onChange({ ...reading, lowerIsBetter: toggled(reading.lowerIsBetter, name, target.checked) })
                  }
                />
              )}
            </div>
            {asksOrder && (
              <div className="min-w-0 space-y-2 lg:col-span-3">
                <Input
                  label="The words of the scale, from its lowest point"
                  value={ordered.join('|')}
                  maxLength={4000}
                  onChange={({ target }) =>
                    onChange(
                      { ...reading, words: { ...reading.words, [name]: target.value ? target.value.split('|') : [] } },
                      true,
                    )
                  }
                  hint="Press them in order, or type them with | between them. Include those that nobody chose."
                />
                <div className="flex flex-wrap gap-2">
                  {words
                    .filter((word) => !ordered.some((each) => each.trim().toLowerCase() === word.toLowerCase()))
                    .map((word) => (
                      <Button key={word} size="small" className="max-w-full" onClick={() => order([...ordered, word])}>
                        <span className="truncate">{word}</span>
                      </Button>
                    ))}
                </div>
              </div>
            )}
          </div>
        )
      })}
      {hasScale && (
        <Input
          label="Scale"
          className="sm:col-span-2 sm:col-start-1"
          value={reading.scale ?? ''}
          onChange={({ target }) => onChange({ ...reading, scale: target.value }, true)}
          hint="Such as “1..5” or “1..5, simplicity=-2..2”. Left empty, it runs from the lowest rating to the highest."
        />
      )}
      <Input
        label="Codes for a missing rating"
        className="sm:col-span-2"
        value={reading.missing ?? ''}
        maxLength={400}
        onChange={({ target }) => onChange({ ...reading, missing: target.value }, true)}
        hint="Such as “99” or “-1, skipped”. An empty cell is always missing."
      />
    </div>
  )
}
