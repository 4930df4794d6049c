import { z } from 'zod'
import type { Design } from './design'

// An extension is stored as a further round. Its units and screens are hidden for as long as that round is not open.

export const extensionSchema = z
  .object({
    at: z.iso.datetime(),
    sources: z.int().describe('The sources that it added.'),
    answers: z.int().describe('The answers that their screens take.'),
    places: z.int().describe('What it added to the places, if their number had been set.'),
    before: z
      .object({ sources: z.int(), ratings: z.int(), done: z.int(), planned: z.int() })
      .describe('The study at that moment: its sources, the ratings that counted, and its given and planned answers.'),
    fingerprint: z.string().describe('SHA-256 of the previous fingerprint and the added texts.'),
    reason: z.string(),
  })
  .meta({ id: 'Extension' })
export type Extension = z.output<typeof extensionSchema>

/** From the first to the latest. */
export const extensionsOf = ({ extensions }: { extensions: unknown }): Extension[] =>
  z.array(extensionSchema).parse(extensions)

/** Units and screens of a higher round belong to an extension that has not ended. Whatever reads them must leave those out. */
export const lastRound = ({ design, openRound }: { design: Pick<Design, 'rounds'>; openRound: number }): number =>
  design.rounds?.count ?? openRound
