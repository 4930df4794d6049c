/** Replaces each `{name}` in one pass, so that braces in a text are never taken for another placeholder. */
export const fillPrompt = (template: string, values: Record<string, string>): string =>
  template.replace(/\{(\w+)\}/g, (placeholder, name: string) =>
    Object.hasOwn(values, name) ? values[name] : placeholder,
  )

/** A language's English name, as prompts use it: `German` for `de-AT`. */
export function languageName(lang: string): string {
  const [base] = lang.split(/[-_]/)
  return /^[a-z]{2,3}$/i.test(base) ? (new Intl.DisplayNames('en', { type: 'language' }).of(base) ?? base) : lang
}
