import { z } from 'zod'
import { beginRating, beginRatingInput, getBriefing } from '@/lib/annotation/begin-rating'
import { withdrawConsent, withdrawConsentInput } from '@/lib/annotation/erase-rater'
import { claimScreen, stopWaiting } from '@/lib/annotation/next-step'
import { joinStudy, joinStudyInput } from '@/lib/annotation/open-link'
import { getOwnProgress } from '@/lib/annotation/recent-screens'
import { submitScreen, submitScreenInput } from '@/lib/annotation/submit-screen'
import { raterEndpoint } from '../../_http/endpoint'

const nothing = z.object({})

export const ratingEndpoints = [
  raterEndpoint({
    method: 'POST',
    path: '/rate/join',
    summary: 'Exchange the open link for a personal one',
    input: joinStudyInput,
    run: joinStudy,
  }),
  raterEndpoint({
    method: 'GET',
    path: '/rate',
    summary: 'Get the guidelines and criteria',
    input: nothing,
    run: getBriefing,
  }),
  raterEndpoint({
    method: 'POST',
    path: '/rate/begin',
    summary: 'Give consent and get the first screen',
    input: beginRatingInput,
    run: beginRating,
  }),
  raterEndpoint({
    method: 'POST',
    path: '/rate/next',
    summary: 'Get the open screen, or a new one',
    input: nothing,
    run: claimScreen,
  }),
  raterEndpoint({
    method: 'POST',
    path: '/rate/screens/{screenId}',
    summary: 'Answer, correct or skip a screen, and get the next',
    input: submitScreenInput,
    run: submitScreen,
  }),
  raterEndpoint({
    method: 'GET',
    path: '/rate/progress',
    summary: 'Get your progress, and the answers that you may correct',
    input: nothing,
    run: getOwnProgress,
  }),
  raterEndpoint({
    method: 'POST',
    path: '/rate/finish',
    summary: 'Finish rather than wait for more screens',
    input: nothing,
    run: stopWaiting,
  }),
  raterEndpoint({
    method: 'DELETE',
    path: '/rate',
    summary: 'Withdraw consent, which deletes your answers',
    input: withdrawConsentInput,
    run: withdrawConsent,
  }),
]
