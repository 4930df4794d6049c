import { hash } from 'node:crypto'
import { plainForm } from '@/inference/text/normalize'

/** The same for texts that differ only in case, spacing or punctuation: whoever has read one has read the other. */
export const textKey = (text: string): string => hash('sha256', plainForm(text) || text, 'base64url').slice(0, 16)
