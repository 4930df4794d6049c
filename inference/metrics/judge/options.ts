import { z } from 'zod'
import { MOST_CHOICES } from '@/core/questions/category'
import { chatOptions } from '../../chat/options'

const SCALE_QUESTION = 'How good a paraphrase of the original is the text? A good one keeps the meaning in other words.'

export const USUAL_CHOICES = 'yes\nno'

/** A form shows such an option only while the question is of this kind. */
const onlyFor = (kind: string) => ({ onlyWith: { kind } })

/** Lists are lines of text, so that a flag or a text box can give them. */
export const lines = (text: string): string[] => text.match(/\S.*/g) ?? []

/** Each line is a label, or `label = what it means`. A single line may hold all labels, with commas between them. */
export function choicesOf(text: string): { label: string; hint?: string }[] {
  const entries = lines(text).length === 1 ? lines(text.replaceAll(',', '\n')) : lines(text)
  return entries.map((entry) => {
    const [label, ...hint] = entry.split(' = ')
    return { label: label.trim().normalize(), hint: hint.join(' = ').trim() || undefined }
  })
}

const fields = z.strictObject({
  ...chatOptions,
  question: z
    .string()
    .trim()
    .min(1)
    .default(SCALE_QUESTION)
    .meta({ title: 'Question', multiline: true })
    .describe('Give the question that the raters answer.'),
  kind: z
    .enum(['scale', 'category', 'comparison'])
    .default('scale')
    .meta({ title: 'Kind of question' })
    .describe('A comparison asks about every two outputs of a source, in both orders.'),
  min: z
    .int()
    .default(1)
    .meta({ title: 'Lowest point', ...onlyFor('scale') })
    .describe('The low end of the scale.'),
  max: z
    .int()
    .default(5)
    .meta({ title: 'Highest point', ...onlyFor('scale') })
    .describe('The high end of the scale.'),
  labels: z
    .string()
    .default('very poor\npoor\nfair\ngood\nvery good')
    .meta({ title: 'Words for the points', multiline: true, ...onlyFor('scale') })
    .describe('One line per point from lowest to highest, or two lines for the two ends.'),
  expected: z
    .boolean()
    .default(false)
    .meta({ title: 'Expected score', ...onlyFor('scale') })
    .describe('Weighs every point by its probability, instead of reading one reply. Best for a small model.'),
  decimals: z
    .int()
    .min(0)
    .max(3)
    .default(0)
    .meta({ title: 'Decimal places', advanced: true, ...onlyFor('scale') })
    .describe('How many an answer may have.'),
  lowerIsBetter: z
    .boolean()
    .default(false)
    .meta({ title: 'Lower is better', advanced: true, ...onlyFor('scale') })
    .describe('As for a count of errors.'),
  choices: z
    .string()
    .max(30_000)
    .default(USUAL_CHOICES)
    .meta({ title: 'Labels', multiline: true, ...onlyFor('category') })
    .describe('One a line, perhaps as “label = what it means”. A system’s score is the share of the first label.'),
  several: z
    .boolean()
    .default(false)
    .meta({ title: 'Several labels', ...onlyFor('category') })
    .describe('The judge may choose more than one.'),
  ties: z
    .boolean()
    .default(false)
    .meta({ title: 'Offer a tie', ...onlyFor('comparison') })
    .describe('The judge may call two outputs equally good.'),
  showSource: z
    .boolean()
    .default(true)
    .meta({ title: 'Show the source' })
    .describe('Turn this off for a question that raters answer from the output alone.'),
})
export type JudgeOptions = z.infer<typeof fields>

function labelsDiffer(text: string): boolean {
  const labels = choicesOf(text).map(({ label }) => label.toLowerCase())
  return labels.length >= 2 && labels.length <= MOST_CHOICES && new Set(labels).size === labels.length
}

export const judgeOptions = fields
  .refine(({ kind, min, max }) => kind !== 'scale' || min < max, {
    path: ['max'],
    message: 'must be above the lowest point',
  })
  .refine(({ kind, min, max, labels }) => kind !== 'scale' || [2, max - min + 1].includes(lines(labels).length), {
    path: ['labels'],
    message: 'needs one line per point, or two lines for the ends',
  })
  .refine(
    ({ kind, expected, min, max, decimals }) => kind !== 'scale' || !expected || (decimals === 0 && max - min <= 100),
    {
      path: ['expected'],
      message: 'needs a scale of whole numbers, with at most 101 points',
    },
  )
  .refine(({ kind, choices }) => kind !== 'category' || labelsDiffer(choices), {
    path: ['choices'],
    message: `needs from 2 to ${MOST_CHOICES} different labels`,
  })
  .refine(({ kind, question }) => kind === 'scale' || question !== SCALE_QUESTION, {
    path: ['question'],
    message: 'needs a question of your own, since the default one asks for a rating',
  })
