import { beginRating, beginRatingInput, getBriefing } from '@/lib/annotation/begin-rating'
import { withdrawConsent, withdrawConsentInput } from '@/lib/annotation/erase-rater'
import { claimScreen, stopWaiting, stopWaitingInput } from '@/lib/annotation/next-step'
import { joinStudy, joinStudyInput, joinStudyReply } from '@/lib/annotation/open-link'
import { getOwnProgress, ownProgressSchema } from '@/lib/annotation/recent-screens'
import { stepSchema } from '@/lib/annotation/step'
import { receiptSchema, submitScreen, submitScreenInput } from '@/lib/annotation/submit-screen'
import { briefingSchema } from '@/lib/studies/screen'
import { nothing, raterEndpoint } from '../../_http/endpoint'

export const ratingEndpoints = [
  raterEndpoint({
    method: 'POST',
    path: '/rate/join',
    summary: 'Exchange the open link for a personal one',
    input: joinStudyInput,
    reply: joinStudyReply,
    run: joinStudy,
  }),
  raterEndpoint({
    method: 'GET',
    path: '/rate',
    summary: 'Get the guidelines and criteria',
    input: nothing,
    reply: briefingSchema,
    run: getBriefing,
  }),
  raterEndpoint({
    method: 'POST',
    path: '/rate/begin',
    summary: 'Give consent and get the first screen',
    input: beginRatingInput,
    reply: stepSchema,
    run: beginRating,
  }),
  raterEndpoint({
    method: 'POST',
    path: '/rate/next',
    summary: 'Get the open screen, or a new one',
    input: nothing,
    reply: stepSchema,
    run: claimScreen,
  }),
  raterEndpoint({
    method: 'POST',
    path: '/rate/screens/{screenId}',
    summary: 'Answer, correct or skip a screen, and get the next',
    input: submitScreenInput,
    reply: receiptSchema,
    run: submitScreen,
  }),
  raterEndpoint({
    method: 'GET',
    path: '/rate/progress',
    summary: 'Get your progress, and the answers that you may correct',
    input: nothing,
    reply: ownProgressSchema,
    run: getOwnProgress,
  }),
  raterEndpoint({
    method: 'POST',
    path: '/rate/finish',
    summary: 'Finish rather than wait for more screens, or decline to begin',
    input: stopWaitingInput,
    reply: stepSchema,
    run: stopWaiting,
  }),
  raterEndpoint({
    method: 'DELETE',
    path: '/rate',
    summary: 'Withdraw consent, which deletes your answers',
    input: withdrawConsentInput,
    reply: nothing,
    run: withdrawConsent,
  }),
]
