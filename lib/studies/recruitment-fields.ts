import { z } from 'zod'
import { storableText, wholeNumber } from '@/core/fields'

export const placesField = wholeNumber(1, 100_000)

const code = storableText(100)

const address = storableText(2000).refine(
  (url) => url === '' || (/^https?:\/\//.test(url) && URL.canParse(url)),
  'Enter an address that starts with https://.',
)

/** For those who come by the open link. Later fields have no default, so that earlier designs keep their fingerprints. */
export const recruitmentFields = z.strictObject({
  participantParameter: z
    .string()
    .max(60)
    .regex(/^[\w-]{1,60}$/, 'Use letters, digits, hyphens and underscores.')
    .default('PROLIFIC_PID'),
  completionCode: code.default(''),
  redirectUrl: address.default(''),
  places: placesField
    .nullish()
    .describe('The most people who may be working or have completed. Without it, as many as there is work for.'),
  screenedOutCode: code.optional().describe('For those who fail the practice, skip every screen or are excluded.'),
  screenedOutUrl: address.optional(),
  turnedAwayCode: code.optional().describe('For those who get no place, lose theirs or decline to take part.'),
  turnedAwayUrl: address.optional(),
})
