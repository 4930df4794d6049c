import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { storableText } from '@/core/fields'
import type { QuestionnaireEntry } from '../studies/design'
import { briefingOf, type Briefing } from '../studies/screen'
import { barrier, nextStep } from './next-step'
import type { Step } from './step'
import { parseRaterInput, withVisit } from './visit'

/** Claims nothing, so a link preview in a chat or a mail takes no seat. */
export const getBriefing = (token: string): Promise<Briefing> =>
  withVisit(token, async (_, { design, textLang, viaOpenLink }) => ({
    ...briefingOf(design, textLang),
    ...(viaOpenLink && { placeMinutes: design.leaseMinutes }),
  }))

export const beginRatingInput = z.object({
  consent: z.boolean().default(false),
  questionnaire: z.array(storableText(1000)).max(100).default([]).describe('One answer for each question, in order.'),
})

function checkQuestionnaire(questions: QuestionnaireEntry[], answers: string[]): string[] {
  return questions.map(({ question, options, required }, index) => {
    const answer = answers[index] ?? ''
    if (answer === '' ? required : options.length > 0 && !options.includes(answer)) {
      const message = `Please answer: ${question}`
      throw new ParaPanelError('invalid', message, [{ path: `questionnaire.${index}`, message }])
    }
    return answer
  })
}

/** Passes the welcome page, with its consent and questionnaire. */
export async function beginRating(token: string, input: z.input<typeof beginRatingInput>): Promise<Step> {
  const { consent, questionnaire } = await parseRaterInput(token, beginRatingInput, input)
  return withVisit(token, async (tx, visit) => {
    const { design } = visit
    if (visit.started) return nextStep(tx, visit)
    // Nobody's consent or answers are stored unless they have a place.
    const stopped = await barrier(tx, visit)
    if (stopped) return stopped
    if (design.consent && !consent) throw new ParaPanelError('invalid', 'Rating needs your consent.')
    await tx.participation.update({
      where: { id: visit.participationId },
      data: { startedAt: visit.now, questionnaire: checkQuestionnaire(design.questionnaire, questionnaire) },
    })
    return nextStep(tx, { ...visit, started: true })
  })
}
