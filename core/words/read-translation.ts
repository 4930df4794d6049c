import { translationProblems, translationSchema, type Translation } from './translation'

export const MOST_TRANSLATION_BYTES = 1_000_000

/** Windows editors save “Unicode” as UTF-16, with a mark at the start. */
function decode(bytes: Uint8Array): string {
  const encoding = { 0xfffe: 'utf-16le', 0xfeff: 'utf-16be' }[(bytes[0] << 8) | bytes[1]] ?? 'utf-8'
  return new TextDecoder(encoding, { fatal: true }).decode(bytes)
}

/** The translation in a file, or all that is wrong with it. */
export function readTranslation(bytes: Uint8Array): { translation?: Translation; problems: string[] } {
  if (bytes.length > MOST_TRANSLATION_BYTES) return { problems: ['A translation can have 1 MB at most.'] }
  let json: unknown
  try {
    json = JSON.parse(decode(bytes))
  } catch (error) {
    const cause =
      error instanceof SyntaxError ? `It is not JSON: ${error.message}` : 'It is not UTF-8. Save it again as UTF-8.'
    return { problems: [cause] }
  }
  if (!(json instanceof Object && 'entries' in json))
    return { problems: ['It has no “entries”. Start from the template, and keep its form.'] }
  const { data, error } = translationSchema.safeParse(json)
  if (error) {
    const placeOf = (path: PropertyKey[]): string => path.slice(path.length > 1 ? 1 : 0).join('.') || 'The file'
    return { problems: error.issues.map(({ path, message }) => `${placeOf(path)}: ${message}`) }
  }
  const problems = translationProblems(data).map(({ message }) => message)
  return { translation: problems.length === 0 ? data : undefined, problems }
}
