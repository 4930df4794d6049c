'use client'

import { useRef, useState, type FormEvent, type ReactElement, type ReactNode } from 'react'
import { Select } from '@/app/_ui/field'
import { inputs } from '@/app/rate/_rating/inputs/list'
import { wordsOf } from '@/app/rate/_rating/words'
import type { Criterion, Question } from '@/core/questions/question'
import { ChoiceAt, SwitchAt, TextAt } from './controls'
import { useDraft, valueAt } from './draft'
import { editors } from './editors/list'
import { ExpectationFields } from './expectation-fields'

interface CriterionProps {
  at: string
  criterion: Criterion
}

const measures = {
  diversity: 'Diversity',
  meaning: 'Meaning kept',
  coherence: 'Coherence',
  fluency: 'Fluency',
  quality: 'Overall quality',
  other: 'Something else',
}

/** The rater's own input, to look at. The fields above it say the same to a screen reader. */
function AsRatersSeeIt({ at, criterion }: CriterionProps): ReactElement {
  const { design } = useDraft()
  const { comparisons } = design
  const t = wordsOf(design)
  const Input = inputs[criterion.kind]
  const form = criterion.kind === 'comparison' && criterion.form
  const size = Math.min(10, Math.max(3, Math.round(comparisons?.size ?? (form === 'ranking' ? 5 : 4))))
  const outputs = Array<string>(!form ? 1 : form === 'pair' ? 2 : size).fill('…')
  const marking = criterion.kind === 'spans' && { name: at, criterion, marks: [], selection: undefined, select() {} }
  return (
    <div inert aria-hidden className="bg-surface max-w-2xl rounded-lg border border-dashed p-3">
      <p className="text-muted mb-2 text-xs font-medium">As raters see it</p>
      <div lang={t.lang} dir={t.dir}>
        <Input
          t={t}
          name={at}
          criterion={{ ...criterion, label: '' }}
          texts={{ source: criterion.showsSource ? '' : null, outputs, lang: t.lang }}
          marking={marking || undefined}
          value={undefined}
          onChange={() => {}}
        />
      </div>
    </div>
  )
}

function KindChoice({ at, criterion }: CriterionProps): ReactElement {
  const { set } = useDraft()
  // Someone who only looks at another kind gets their settings back on returning.
  const setAside = useRef(new Map<string, Question>())
  function change(kind: Question['kind']): void {
    const { name, label, question, showsSource, measures, onlyIf } = criterion
    setAside.current.set(`${name} ${criterion.kind}`, criterion)
    const settings = setAside.current.get(`${name} ${kind}`) ?? editors[kind].blank
    set(at, {
      ...settings,
      name,
      label,
      question,
      showsSource,
      measures,
      onlyIf: kind === 'comparison' ? undefined : onlyIf,
    })
  }
  return (
    <Select
      label="Answered with"
      value={criterion.kind}
      onChange={({ target }) => change(target.value as Question['kind'])}
    >
      {Object.entries(editors).map(([kind, { title }]) => (
        <option key={kind} value={kind}>
          {title}
        </option>
      ))}
    </Select>
  )
}

/** A criterion that has no name yet gets one from the label that is typed. */
function LabelField({ at, criterion: { name } }: CriterionProps): ReactElement {
  const { set } = useDraft()
  const nameless = useRef(false)
  function follow({ target }: FormEvent): void {
    const letters = (target as HTMLInputElement).value.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase()
    const words = letters.replace(/^[^a-z]+/, '').match(/[a-z0-9]+/g) ?? []
    if (nameless.current) set(`${at}.name`, words.join('-').slice(0, 40))
  }
  return (
    <div onFocus={() => (nameless.current = !name)} onChange={follow}>
      <TextAt path={`${at}.label`} label="Label" />
    </div>
  )
}

/** Practice screens, checks and dependent questions name a criterion, and follow when it gets another name. */
function NameField({ at, criterion: { name } }: CriterionProps): ReactElement {
  const { design, set } = useDraft()
  // They are found before the typing starts, since a half-typed name may be another criterion's.
  const mentions = useRef<string[]>([])
  function findMentions(): void {
    const expectations = (list: 'practice' | 'checks'): string[] =>
      design[list].flatMap(({ expect }, screen) => expect.map((_, row) => `${list}.${screen}.expect.${row}.criterion`))
    const conditions = design.criteria.map((_, index) => `criteria.${index}.onlyIf.criterion`)
    const paths = [...conditions, ...expectations('practice'), ...expectations('checks')]
    const unique = design.criteria.filter((each) => each.name === name).length === 1
    mentions.current = paths.filter((path) => unique && valueAt(design, path) === name)
  }
  function follow({ target }: FormEvent): void {
    for (const path of mentions.current) set(path, (target as HTMLInputElement).value)
  }
  return (
    <div onFocus={findMentions} onChange={follow}>
      <TextAt path={`${at}.name`} label="Name in exports" />
    </div>
  )
}

/** The earlier criteria of the same screen on whose answer this one could depend. */
function possibleParents(criteria: Criterion[], criterion: Criterion): Criterion[] {
  if (criterion.kind === 'comparison') return []
  return criteria
    .slice(0, criteria.indexOf(criterion))
    .filter(
      ({ name, kind, showsSource }) =>
        name && !['comparison', 'text'].includes(kind) && showsSource === criterion.showsSource,
    )
}

function Condition({ at, criterion }: CriterionProps): ReactNode {
  const { design, set, errorAt } = useDraft()
  const { onlyIf } = criterion
  const parents = possibleParents(design.criteria, criterion)
  const parent = parents.find(({ name }) => name === onlyIf?.criterion)
  function change(name: string): void {
    const chosen = parents.find((each) => each.name === name)
    set(`${at}.onlyIf`, chosen && { criterion: name, ...editors[chosen.kind].firstExpected(chosen) })
  }
  if (parents.length === 0 && !onlyIf) return null
  return (
    <div className="grid gap-3 sm:grid-cols-3">
      <Select
        label="Asked"
        value={onlyIf?.criterion ?? ''}
        error={errorAt(`${at}.onlyIf.criterion`)}
        onChange={({ target }) => change(target.value)}
      >
        <option value="">Always</option>
        {parents.map(({ name, label }, index) => (
          <option key={index} value={name}>
            Depending on {label || name}
          </option>
        ))}
        {onlyIf && !parent && <option value={onlyIf.criterion}>Depending on {onlyIf.criterion}</option>}
      </Select>
      {parent && onlyIf && <ExpectationFields at={`${at}.onlyIf`} question={parent} expected={onlyIf} />}
    </div>
  )
}

function MoreSettings({ at, criterion }: CriterionProps): ReactNode {
  const { design, errorAt } = useDraft()
  const { more } = editors[criterion.kind]
  const fields = ['onlyIf', ...(more?.fields ?? [])].map((field) => `${at}.${field}`)
  const used = fields.some((path) => valueAt(design, path) || errorAt(path))
  const [open, setOpen] = useState(used)
  if (!more && !used && possibleParents(design.criteria, criterion).length === 0) return null
  return (
    <details open={open || used} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className="text-accent text-sm font-medium">More settings</summary>
      <div className="mt-3 space-y-3">
        {more && <more.Settings at={at} question={criterion} />}
        <Condition at={at} criterion={criterion} />
      </div>
    </details>
  )
}

export function CriterionFields(props: CriterionProps & { columns: string[] }): ReactElement {
  const { at, criterion, columns } = props
  const { Settings } = editors[criterion.kind]
  return (
    <>
      <div className="grid gap-3 sm:grid-cols-2 xl:grid-cols-[1fr_1fr_1fr_14rem]">
        <LabelField {...props} />
        <NameField {...props} />
        <ChoiceAt path={`${at}.measures`} label="What it measures" options={measures} />
        <KindChoice {...props} />
      </div>
      <TextAt
        path={`${at}.question`}
        label="Question or statement"
        hint={columns.length > 0 && `A column’s name in braces, such as {${columns[0]}}, is replaced by its value.`}
      />
      <Settings at={at} question={criterion} />
      <AsRatersSeeIt {...props} />
      <SwitchAt
        path={`${at}.showsSource`}
        label="Show the source"
        hint={
          !criterion.showsSource &&
          `${criterion.kind === 'comparison' ? 'Compared' : 'Rated one text at a time,'} by raters who have never seen the source.`
        }
      />
      <MoreSettings {...props} />
    </>
  )
}
