/** Offered in the upload form. Any other tag can be typed. */
export const commonLanguages = 'en de ar cs da el es et fi fr he hi hu it ja ko lv nl no pl pt ro ru sv tr uk zh'.split(
  ' ',
)

export function languageName(tag: string): string {
  try {
    return new Intl.DisplayNames('en', { type: 'language' }).of(tag) ?? tag
  } catch {
    return tag
  }
}
