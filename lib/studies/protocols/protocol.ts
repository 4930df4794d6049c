import type { Design, DesignInput } from '../design'

export interface Protocol {
  label: string
  description: string
  design(language: Design['language']): DesignInput
}

/** A scale from 1 to 5, with its words. */
export const fivePoints = (words: string[]): { min: number; max: number; labels: Record<string, string> } => ({
  min: 1,
  max: 5,
  labels: Object.fromEntries(words.map((word, index) => [index + 1, word])),
})
