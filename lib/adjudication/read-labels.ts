import { isDeepStrictEqual } from 'node:util'
import { LRUCache } from 'lru-cache'
import { forEachBreathing } from '@/core/breathe'
import { ParaPanelError } from '@/core/error'
import { ratingsVersion } from '../annotation/counted-ratings'
import { singleton } from '../singleton'
import type { Study } from '../studies/open-study'
import { decisionKey, readDecisions } from './decisions'
import { readLabelId } from './label-id'
import { labelsOf, type GoldLabel } from './labels'
import {
  readScreens,
  readSomeScreens,
  type AskedQuestion,
  type QuestionInFull,
  type RatedScreen,
  type ScreenQuestions,
} from './read-screens'

type Tallies = ScreenQuestions<AskedQuestion>[]

/** Every step through a queue needs the whole order, so the tallies are kept for as long as no rating changes. */
const kept = singleton(
  'tallies',
  () =>
    new LRUCache<string, { version: string; tallies: Promise<Tallies> }>({
      max: 4,
      ttl: 30 * 60_000,
      ttlAutopurge: true,
    }),
)

async function tallyStudy(study: Study): Promise<Tallies> {
  const tallies: Tallies = []
  for await (const page of readScreens(study)) {
    for (const { screen, questions } of page)
      tallies.push({ screen, questions: questions.map(({ units, votes, ...question }) => question) })
  }
  return tallies
}

async function keptTallies(study: Study): Promise<Tallies> {
  const version = `${await ratingsVersion(study.id)} ${study.status} ${study.openRound}`
  const known = kept.get(study.id)
  if (known?.version === version) return known.tallies
  const tallies = tallyStudy(study)
  kept.set(study.id, { version, tallies })
  tallies.catch(() => kept.delete(study.id))
  return tallies
}

/** A whole study's labels, without their texts. */
export interface Survey {
  screens: RatedScreen[]
  labels: GoldLabel[]
}

export async function surveyLabels(study: Study): Promise<Survey> {
  const tallies = await keptTallies(study)
  const revisionsOf = await readDecisions(study.id)
  const labels: GoldLabel[] = []
  await forEachBreathing(tallies, ({ questions }) =>
    labels.push(...labelsOf(questions, revisionsOf, study.disputeThreshold)),
  )
  return { screens: tallies.map(({ screen }) => screen), labels }
}

export type LabelInFull = GoldLabel<QuestionInFull>

/** Some labels with their texts and their raters' answers, read afresh. */
export async function readLabels(study: Study, ids: string[]): Promise<LabelInFull[]> {
  const keys = ids.map((id) => readLabelId(study, id))
  const screenIds = keys.flatMap((key) => key?.screenId ?? [])
  if (screenIds.length < ids.length) throw new ParaPanelError('not-found', 'This study has no such question.')
  const revisionsOf = await readDecisions(study.id, screenIds)
  const labels = (await readSomeScreens(study, screenIds)).flatMap(({ questions }) =>
    labelsOf(questions, revisionsOf, study.disputeThreshold),
  )
  return keys.map((key) => {
    const label = labels.find(({ question }) => isDeepStrictEqual(decisionKey(question), key))
    if (label) return label
    const message = 'This question no longer applies, because the answer to the one that it depends on has changed.'
    throw new ParaPanelError('not-found', message)
  })
}
