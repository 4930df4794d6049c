/** The name of a study's copy, within the limit on names. The designer uses it too, for a copy with unsaved changes. */
export const copyName = (name: string): string => `${name.slice(0, 110).toWellFormed()} (copy)`
