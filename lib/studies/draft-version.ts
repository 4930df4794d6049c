import { createHmac } from 'node:crypto'
import { settings } from '../settings'
import { canonicalDesign, type Design } from './design'

/** Changes with all that a save can change. It is keyed, so that nobody can test guesses of a completion code on it. */
export const draftVersion = ({ datasetId, design }: { datasetId: string | null; design: Design }): string =>
  createHmac('sha256', settings().secret)
    .update(`draft ${datasetId} ${canonicalDesign(design)}`)
    .digest('base64url')
