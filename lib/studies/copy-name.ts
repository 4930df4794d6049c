/** The name of a study's copy, within the limit on names. The designer uses it too, for a copy with unsaved changes. */
export const copyName = (name: string): string => `${name.slice(0, 110).toWellFormed()} (copy)`

/** The name that is offered for the study after this one. */
export function followUpName(name: string): string {
  const [, stem, number = '1'] = /^(.*?)(?: \(follow-up(?: (\d{1,3}))?\))?$/s.exec(name)!
  return `${stem.slice(0, 100).toWellFormed()} (follow-up${stem === name ? '' : ` ${Number(number) + 1}`})`
}
