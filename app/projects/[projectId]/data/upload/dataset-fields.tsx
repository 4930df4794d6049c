'use client'

import { type ReactElement, useState } from 'react'
import { Input, Select } from '@/app/_ui/field'
import { commonLanguages, languageName } from '../languages'

export function NameField({
  name,
  taken,
  onChange,
}: {
  name: string
  taken: boolean
  onChange: (name: string) => void
}): ReactElement {
  const hint = taken ? 'This data set exists, so the file is added to it.' : undefined
  return (
    <Input
      label="Name"
      name="name"
      required
      maxLength={200}
      value={name}
      hint={hint}
      onChange={({ target }) => onChange(target.value)}
    />
  )
}

export function LanguageField({ guess = 'en' }: { guess?: string }): ReactElement {
  const [lang, setLang] = useState(guess)
  return (
    <>
      <Select
        label="Language"
        name={lang ? 'lang' : undefined}
        value={lang}
        onChange={({ target }) => setLang(target.value)}
        hint="Decides which models are used."
      >
        {commonLanguages.map((tag) => (
          <option key={tag} value={tag}>
            {languageName(tag)}
          </option>
        ))}
        <option value="">Another…</option>
      </Select>
      {!lang && <Input label="Language tag" name="lang" required placeholder="pt-BR" />}
    </>
  )
}
