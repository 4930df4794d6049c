/** The adapters that come with ParaPanel. Each has its folder in `inference/weights`, and needs the base model. */
export const BUILT_IN = { paraphraser: 'parapanel:paraphraser-en', corpg: 'parapanel:corpg-en' }
export const BUILT_IN_BASE = 'google/flan-t5-base'

export const isBuiltIn = (name: string): boolean => Object.values(BUILT_IN).includes(name)

/** What must be downloaded for a model of this name. */
export const downloadFor = (name: string): string => (isBuiltIn(name) ? BUILT_IN_BASE : name)
