import { Readable } from 'node:stream'
import { seededRandom } from '@/core/random'
import { beginRating } from '../annotation/begin-rating'
import { enrol } from '../annotation/enrol'
import type { Step } from '../annotation/step'
import { tokenOf } from '../annotation/rater-link'
import { setStudyStatus } from '../annotation/set-study-status'
import { submitScreen } from '../annotation/submit-screen'
import { importFile } from '../corpora/import-file'
import { transaction } from '../db/client'
import { toCsv } from '../formats/write-csv'
import type { Actor } from '../projects/actor'
import { advanceRound } from '../results/rounds/advance-rounds'
import type { DesignInput } from '../studies/design'
import { launchStudy } from '../studies/launch-study'
import type { StudyKey } from '../studies/open-study'
import { fivePoints } from '../studies/protocols/protocol'
import { createStudy } from '../studies/save-study'

const places = ['library', 'museum', 'pool', 'market', 'theatre', 'bakery', 'post office', 'zoo', 'harbour', 'school']
const days = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday']
const causes = ['a storm', 'repairs', 'a strike', 'a power cut', 'a festival']

/** How each style rewrites a notice, and how well it keeps the meaning on average. */
const styles = {
  cautious: {
    level: 4,
    write: (place: string, day: string, cause: string) => `The ${place} is shut on ${day} due to ${cause}.`,
  },
  bold: {
    level: 3.3,
    write: (place: string, day: string, cause: string) => `Thanks to ${cause}, ${day} is no day to visit the ${place}.`,
  },
  careless: {
    level: 2,
    write: (place: string, day: string, cause: string) => `The ${place} closes ${cause} because of ${day}.`,
  },
}

/** Around 0, and up to half of `width` away. */
const wobble = (width: number, ...seed: (string | number)[]) => width * (seededRandom(...seed)() - 0.5)

const outputs = places
  .flatMap((place) => days.flatMap((day) => causes.map((cause) => [place, day, cause] as const)))
  .flatMap(([place, day, cause], index) =>
    Object.entries(styles).map(([system, { level, write }]) => {
      const output = write(place, day, cause)
      const source = `The ${place} will be closed on ${day} because of ${cause}.`
      return { item: index + 1, system, source, output, quality: level + wobble(2.8, output) }
    }),
  )

const onScale = (value: number) => Math.max(1, Math.min(5, value))

const JUDGE = 'simulated-judge'

const design = {
  name: 'Example with fewer ratings',
  title: 'Rating rewritten notices',
  criteria: [
    {
      name: 'meaning',
      label: 'Meaning',
      question: 'How much of the meaning does the rewritten notice keep?',
      ...fivePoints(['None', 'Little', 'Half', 'Most', 'All']),
    },
  ],
  layout: 'side-by-side',
  sample: { size: 80 },
  ratersPerItem: 3,
  lean: { share: 0.25 },
  assist: [JUDGE],
  rounds: { count: 4, criterion: 'meaning', dropSettled: false },
} satisfies DesignInput

/** A lean study in rounds on a sample of templated sentences, all of which a made-up judge has scored. */
export async function launchLeanExample(actor: Actor, projectId: string): Promise<StudyKey> {
  // The judge overrates one style by a point, which the assisted estimates do not take over.
  const rows = outputs.map(({ item, system, source, output, quality }) => {
    const score = onScale(quality + Number(system === 'bold') + wobble(1.4, output, JUDGE))
    return [item, system, source, output, score.toFixed(1)]
  })
  const file = Readable.from([Buffer.from(toCsv(['item', 'system', 'source', 'output', JUDGE], rows))])
  const upload = { projectId, file: 'notices.csv', name: 'Notices with a simulated judge', scores: [JUDGE] }
  const { id: datasetId } = await importFile(actor, upload, file)
  const { id: studyId } = await createStudy(actor, { projectId, datasetId, design })
  await launchStudy(actor, { projectId, studyId })
  return { projectId, studyId }
}

/** A text's first rating is the same whoever gives it, and so on, so that every example ends in the same round. */
function simulatedRatings(): (output: string) => number {
  const texts = new Map(outputs.map(({ output, quality }) => [output, { quality, ratings: 0 }]))
  return (output) => {
    const text = texts.get(output)!
    return onScale(Math.round(text.quality + wobble(1.4, output, ++text.ratings)))
  }
}

/** The raters take turns, a screen each, until the open round has none left. Says whether it had any. */
async function rateRound(tokens: string[], rate: (output: string) => number): Promise<boolean> {
  const turns: { token: string; step: Step }[] = []
  for (const token of tokens) turns.push({ token, step: await beginRating(token, {}) })
  for (const { token, step } of turns) {
    if (step.state !== 'screen') continue
    const { id, outputs: shown } = step.screen
    const answers = shown.map((output) => ({ meaning: rate(output) }))
    turns.push({ token, step: (await submitScreen(token, { screenId: id, key: id, answers })).next })
  }
  return turns.length > tokens.length
}

/** Fills that study with made-up ratings, until its comparisons are settled. */
export async function rateLeanExample(actor: Actor, { projectId, studyId }: StudyKey): Promise<void> {
  const people = [1, 2, 3].map((number) => ({
    identity: `simulated:${number}`,
    label: `Simulated rater ${number}`,
    simulated: true,
  }))
  const enrolled = await transaction((tx) => enrol(tx, { id: studyId, projectId }, people))
  const [tokens, rate] = [enrolled.map(({ linkNonce }) => tokenOf(linkNonce)), simulatedRatings()]
  for (let round = 1; await rateRound(tokens, rate); round++) await advanceRound(studyId, round)
  await setStudyStatus(actor, { projectId, studyId, status: 'closed' })
}
