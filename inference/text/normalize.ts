/** Composes accents (NFC), so that `ü` is the same text however it was typed. */
export const normalizeText = (text: string): string => text.normalize('NFC')

/** Words as WER counts them: whatever stands between Unicode spaces. */
export const splitWords = (text: string): string[] => text.match(/\P{White_Space}+/gu) ?? []

/** Lower-cased runs of letters, marks and digits: a text without its case, spacing and punctuation. */
export const plainWords = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []

/** Equal for two texts that differ only in case, spacing or punctuation. `3.5` and `35` stay apart. */
export const plainForm = (text: string): string =>
  normalizeText(text)
    .toLowerCase()
    .replace(/(?<=\d)[.,:/](?=\d)/g, '\0')
    .replace(/[^\p{L}\p{M}\p{N}\p{Sc}%\0]+/gu, '')

/** Whether a text holds nothing but spaces and invisible characters. */
export const isBlank = (text: string): boolean => !/[^\p{White_Space}\p{Cf}]/u.test(text)
