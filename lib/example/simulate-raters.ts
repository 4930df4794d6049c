import { seededRandom } from '@/core/random'
import { beginRating } from '../annotation/begin-rating'
import { enrol } from '../annotation/enrol'
import { tokenOf } from '../annotation/rater-link'
import { submitScreen } from '../annotation/submit-screen'
import { transaction } from '../db/client'
import { exampleSystems, exampleTexts } from './texts'

const RATERS = 3

const typicalRatings = {
  cautious: { relevancy: 4.8, diversity: 1.8, coherence: 4.7 },
  bold: { relevancy: 4.3, diversity: 4.5, coherence: 4.4 },
  careless: { relevancy: 2.2, diversity: 3.1, coherence: 1.9 },
}

const systemOf = new Map(exampleTexts.flatMap((texts) => exampleSystems.map((system) => [texts[system], system])))

/** Fills a study of the example texts with made-up ratings, by raters who are marked as simulated. */
export async function simulateRaters(study: { id: string; projectId: string }): Promise<void> {
  for (let number = 1; number <= RATERS; number++) {
    const person = { identity: `simulated:${number}`, label: `Simulated rater ${number}`, simulated: true }
    const token = tokenOf((await transaction((tx) => enrol(tx, study, [person])))[0].linkNonce)
    const rate = (output: string, criterion: 'relevancy' | 'diversity' | 'coherence'): [string, number] => {
      const typical = typicalRatings[systemOf.get(output) ?? 'careless'][criterion]
      // One part is the text's own, which all raters share, and one is the rater's.
      const score =
        typical +
        1.4 * (seededRandom(output, criterion)() - 0.5) +
        1.4 * (seededRandom(output, criterion, number)() - 0.5)
      return [criterion, Math.max(1, Math.min(5, Math.round(score)))]
    }
    for (let step = await beginRating(token, {}); step.state === 'screen';) {
      const { id, source, outputs } = step.screen
      const answers = outputs.map((output) =>
        Object.fromEntries(
          source === null ? [rate(output, 'coherence')] : [rate(output, 'relevancy'), rate(output, 'diversity')],
        ),
      )
      step = (await submitScreen(token, { screenId: id, key: id, answers })).next
    }
  }
}
