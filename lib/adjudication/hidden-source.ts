import { groupBy } from '@/core/group-by'
import { ANSWERS_SEEN } from '../annotation/answers-seen'
import type { Tx } from '../db/client'
import { PHASES } from '../studies/lay-out'
import type { Survey } from './read-labels'
import type { RatedScreen } from './read-screens'
import type { Sitting } from './sitting'

/**
 * `source-seen`: the screen hides a source that this person has seen, so they may read it but not decide it.
 * `held-back`: it shows a source that must be kept from them, for a text that they may yet have to judge alone.
 */
export type Obstacle = 'source-seen' | 'held-back'

const showingOf = ({ id }: RatedScreen): string => `adjudication ${id}`

/** Says what stands between one person and each screen. It is the raters' rule, and reads the same records. */
export async function obstaclesFor(
  tx: Tx,
  { adjudicator: { raterId }, study }: Sitting,
  { screens, labels }: Survey,
): Promise<(screen: RatedScreen) => Obstacle | undefined> {
  if (study.design.criteria.every(({ showsSource }) => showsSource)) return () => undefined
  const seen = groupBy(await tx.exposure.findMany({ where: { raterId } }), ({ textKey }) => textKey)
  const sourceSeen = (screen: RatedScreen): boolean =>
    screen.phase !== 'withSource' &&
    (seen.get(screen.sourceKey) ?? []).some(({ assignmentId }) => assignmentId !== showingOf(screen))

  // A screen that lacks ratings may become a dispute, or need this very person as its rater.
  const unsettled = screens
    .filter(({ complete }) => !complete)
    .concat(labels.flatMap(({ standing, question }) => (standing === 'disputed' ? [question.screen] : [])))
  const toKeep = groupBy(
    unsettled.filter((screen) => screen.phase !== 'withSource' && !sourceSeen(screen)),
    ({ sourceKey }) => sourceKey,
  )
  const heldBack = ({ shownKeys, phase }: RatedScreen): boolean =>
    shownKeys.some((key) => toKeep.get(key)?.some((alone) => PHASES.indexOf(alone.phase) < PHASES.indexOf(phase)))
  return (screen) => (heldBack(screen) ? 'held-back' : sourceSeen(screen) ? 'source-seen' : undefined)
}

/** Records that the person has seen these texts, and other raters' answers to this screen. */
export async function recordShowing(
  tx: Tx,
  { adjudicator: { raterId } }: Sitting,
  screen: RatedScreen,
  textKeys: string[],
): Promise<void> {
  const data = [...textKeys, `${ANSWERS_SEEN}${screen.id}`].map((textKey) => ({
    raterId,
    textKey,
    assignmentId: showingOf(screen),
  }))
  await tx.exposure.createMany({ data, skipDuplicates: true })
}
