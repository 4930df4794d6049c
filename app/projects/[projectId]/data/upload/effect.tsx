import type { ReactElement } from 'react'
import { Checkbox } from '@/app/_ui/field'
import { counted } from '@/app/_ui/format'
import { Notice } from '@/app/_ui/notice'
import type { ContentKind } from '@/lib/corpora/upload-fields'

export interface Target {
  id: string
  name: string
  sources: number
}

interface OutputsOrSourcesProps {
  target: Target
  kind?: ContentKind
  onChange: (kind: ContentKind) => void
}

/** Plain text looks the same whether it holds outputs, references or sources, so the user has to say which. */
export function OutputsOrSources({ target, kind, onChange }: OutputsOrSourcesProps): ReactElement {
  const choices = [
    ['lines', `A system’s outputs for the ${counted(target.sources, 'source')} of this data set`],
    ['reference-lines', 'A reference for each of those sources'],
    ['texts', 'Further sources'],
  ] as const
  return (
    <fieldset className="space-y-1">
      <legend className="mb-1 text-sm font-medium">What are these texts?</legend>
      {choices.map(([value, label]) => (
        <Checkbox
          key={value}
          type="radio"
          name="kind"
          value={value}
          required
          label={label}
          checked={kind === value}
          onChange={() => onChange(value)}
        />
      ))}
    </fieldset>
  )
}

/** What the import will do to a data set that exists. */
export function Effect({ target, kind }: { target: Target; kind: ContentKind }): ReactElement {
  const sources = `the ${counted(target.sources, 'source')} of “${target.name}”`
  const effects = {
    lines: `Each line becomes the output for one of ${sources}, in their order. No source is added.`,
    texts: `The texts become new sources, after ${sources}. No output is added.`,
    references: `The references join those of ${sources}. No source is added.`,
    'reference-lines': `Each line becomes one more reference for one of ${sources}, in their order.`,
    scores: `The scores go to the outputs of “${target.name}”, and show in the results of its studies. Outputs that the file leaves out keep theirs.`,
    pairs: `The outputs are matched with ${sources}. A source that is not among them is added as a new one.`,
  }
  return <Notice>{effects[kind]}</Notice>
}
