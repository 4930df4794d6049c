'use client'

import { Download } from 'lucide-react'
import { useState, type ReactElement, type ReactNode } from 'react'
import { Button, DownloadLink } from '@/app/_ui/button'
import { Input } from '@/app/_ui/field'
import { counted } from '@/app/_ui/format'
import { Notice } from '@/app/_ui/notice'
import { MOST_TRANSLATION_BYTES, readTranslation } from '@/core/words/read-translation'
import { directionOf, gapsIn, languageTag, templateFor, type Spoken } from '@/core/words/translation'
import { languageName } from '@/app/projects/[projectId]/data/languages'
import { useDraft } from './draft'

const MOST_LISTED = 20

function Gap({ names, children }: { names: string[]; children: ReactNode }): ReactNode {
  if (names.length === 0) return null
  return (
    <details open={names.length <= MOST_LISTED}>
      <summary>
        {names.length === 1 ? 'One entry' : `${names.length} entries`}: {children}
      </summary>
      <p className="font-mono text-xs">{names.join(', ')}</p>
    </details>
  )
}

function InUse(spoken: Required<Spoken>): ReactElement {
  const tag = spoken.translation.language
  const { missing, unchanged, forms } = gapsIn(spoken)
  const builtIn = languageName(spoken.language)
  const whole = missing.length + unchanged.length + forms.length === 0
  return (
    <Notice
      tone={whole ? 'good' : 'warn'}
      title={`Raters read your wording in ${languageName(tag)}${directionOf(tag) === 'rtl' ? ', from right to left' : ''}`}
    >
      <Gap names={missing}>missing, and shown in {builtIn}</Gap>
      <Gap names={unchanged}>the same as in {builtIn}</Gap>
      <Gap names={forms}>plural forms are missing, for which “other” is shown</Gap>
      <p>Once the design is saved, the study’s preview shows the pages in it.</p>
    </Notice>
  )
}

/** The rating pages' own words in any language: a template goes out as a file, and comes back translated. */
export function TranslationFields({ textLang }: { textLang: string }): ReactNode {
  const { design, set, fixed } = useDraft()
  const { language, translation } = design
  const [typed, setTyped] = useState<string>()
  const [refused, setRefused] = useState<{ name: string; problems: string[] }>()
  const wanted = typed ?? translation?.language ?? textLang
  const { data: tag, error } = languageTag.safeParse(wanted)

  async function take(input: HTMLInputElement): Promise<void> {
    const [file] = input.files ?? []
    if (!file) return
    const read = readTranslation(new Uint8Array(await file.slice(0, MOST_TRANSLATION_BYTES + 1).arrayBuffer()))
    setRefused(read.translation ? undefined : { name: file.name, problems: read.problems })
    if (read.translation) {
      set('translation', read.translation)
      setTyped(undefined)
    }
    // The same file can then be chosen again, once it is mended.
    input.value = ''
  }

  if (fixed && !translation) return null
  const template = tag && (
    <DownloadLink
      size="small"
      download={`rating-pages.${tag}.json`}
      href={`data:application/json,${encodeURIComponent(`${JSON.stringify(templateFor(tag, design), null, 2)}\n`)}`}
    >
      <Download aria-hidden />
      {tag === translation?.language ? 'Download your wording' : 'Download the template'}
    </DownloadLink>
  )
  return (
    <details open={translation && true} className="col-span-full">
      <summary className="text-accent text-sm font-medium">Another language, or your own wording</summary>
      <div className="mt-3 space-y-3">
        {translation && <InUse {...{ language, translation }} />}
        {fixed ? (
          template
        ) : (
          <>
            <p className="text-muted max-w-prose text-sm">
              One file holds all buttons and messages of the rating pages. Translate its texts, and leave the names and
              the {'{placeholders}'} as they are. You write the title, the questions and the guidelines in this form.
            </p>
            <div className="grid gap-3 sm:grid-cols-2">
              <div className="space-y-2">
                <Input
                  label="Translate into"
                  value={wanted}
                  hint={error ? error.issues[0].message : languageName(tag)}
                  onChange={({ target }) => setTyped(target.value)}
                />
                {template}
              </div>
              <div className="space-y-2">
                <Input
                  label="Translated file"
                  type="file"
                  accept=".json,application/json"
                  hint="It is kept in the design, and so in the study file."
                  onChange={({ target }) => void take(target)}
                />
                {translation && (
                  <Button size="small" onClick={() => set('translation', undefined)}>
                    Use the built-in wording
                  </Button>
                )}
              </div>
            </div>
          </>
        )}
        {refused && (
          <Notice
            tone="bad"
            title={`${refused.name} was not taken: ${counted(refused.problems.length, 'thing')} to correct`}
          >
            <ul className="list-disc ps-4">
              {refused.problems.slice(0, MOST_LISTED).map((problem, index) => (
                <li key={index}>{problem}</li>
              ))}
              {refused.problems.length > MOST_LISTED && <li>…</li>}
            </ul>
          </Notice>
        )}
      </div>
    </details>
  )
}
