/**
 * Makes text fit for Postgres: NUL is dropped, and half of a surrogate pair becomes U+FFFD. This is for text that
 * nobody can be asked to correct, such as a model's output. `storableText` refuses such text instead.
 */
export const repairText = (text: string): string => text.replaceAll('\0', '').replace(/\p{Surrogate}/gu, '\uFFFD')

/** JSON in which every string has been repaired. */
export const repairedJson = (value: object): string =>
  JSON.stringify(value, (_, inner) => (typeof inner === 'string' ? repairText(inner) : inner))
