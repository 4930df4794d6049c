const PLACEHOLDER = /\{([^{}]+)\}/g

/** The columns that a question names in braces, as in "Is the text {style}?". */
export const placeholdersIn = (question: string): string[] =>
  [...question.matchAll(PLACEHOLDER)].map(([, column]) => column.trim())

/** Braces around anything that has no value stay as they are. */
export const fillPlaceholders = (question: string, valueOf: (column: string) => string | undefined): string =>
  question.replace(PLACEHOLDER, (whole, column: string) => valueOf(column.trim()) ?? whole)
