import { z } from 'zod'
import { formatSignature } from '../signature'
import type { Generator } from './generator'

export const copy: Generator = {
  name: 'copy',
  label: 'Copy',
  description: 'Returns each text unchanged, as a control.',
  needs: 'nothing',
  options: z.strictObject({}),
  signature: async () => formatSignature('copy', 1),
  generate: async (texts) => texts.map((output) => ({ output })),
}
