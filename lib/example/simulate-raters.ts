import { seededRandom } from '@/core/random'
import { beginRating } from '../annotation/begin-rating'
import { enrol } from '../annotation/enrol'
import { tokenOf } from '../annotation/rater-link'
import { submitScreen } from '../annotation/submit-screen'
import { transaction } from '../db/client'
import { exampleSystems, exampleTexts } from './texts'

const typicalRatings = {
  cautious: { relevancy: 4.8, diversity: 1.8, coherence: 4.7 },
  bold: { relevancy: 4.3, diversity: 4.5, coherence: 4.4 },
  careless: { relevancy: 2.2, diversity: 3.1, coherence: 1.9 },
}

const systemOf = new Map(exampleTexts.flatMap((texts) => exampleSystems.map((system) => [texts[system], system])))

type Quality = keyof typeof typicalRatings.bold

/** The comparisons of the preference protocol, each with the quality that decides it. */
const decidedBy: Partial<Record<string, Quality>> = { meaning: 'relevancy', wording: 'diversity', fluency: 'coherence' }

function rate(output: string, criterion: Quality, rater: number): number {
  const typical = typicalRatings[systemOf.get(output) ?? 'careless'][criterion]
  // One part is the text's own, which all raters share, and one is the rater's.
  const score =
    typical + 1.4 * (seededRandom(output, criterion)() - 0.5) + 1.4 * (seededRandom(output, criterion, rater)() - 0.5)
  return Math.max(1, Math.min(5, Math.round(score)))
}

/** A rating, or in a comparison a rank: one more than the number of outputs that this rater likes better. */
function answer(output: string, outputs: string[], criterion: string, rater: number): number {
  const quality = decidedBy[criterion]
  if (!quality) return rate(output, criterion as Quality, rater)
  return 1 + outputs.filter((other) => rate(other, quality, rater) > rate(output, quality, rater)).length
}

/** What the first rater of a study writes on the screens with these sources. */
const comments = new Map([
  [exampleTexts[0].source, 'Simulated comment: one version turns 4,000 euros into 40,000.'],
  [exampleTexts[2].source, 'Simulated comment: one version is the original, word for word.'],
])

interface Simulation {
  /** The raters' numbers. Those of one study have seen its sources, so another study needs others. */
  raters: number[]
  /** The last rater skips all screens of these texts, which leaves them for a person to rate. */
  leave?: typeof exampleTexts
}

/** Fills a study of the example texts with made-up ratings, by raters who are marked as simulated. */
export async function simulateRaters(
  study: { id: string; projectId: string },
  { raters, leave = [] }: Simulation,
): Promise<void> {
  const left = new Set(leave.flatMap((texts) => Object.values(texts)))
  for (const number of raters) {
    const person = { identity: `simulated:${number}`, label: `Simulated rater ${number}`, simulated: true }
    const token = tokenOf((await transaction((tx) => enrol(tx, study, [person])))[0].linkNonce)
    for (let step = await beginRating(token, {}); step.state === 'screen';) {
      const { id, source, outputs, criteria } = step.screen
      const answers = outputs.map((output) =>
        Object.fromEntries(criteria.map((each) => [each, answer(output, outputs, each, number)])),
      )
      const reply =
        number === raters.at(-1) && left.has(outputs[0])
          ? { skipReason: 'Simulated: left for you to rate.' }
          : {
              answers,
              comment:
                number === raters[0] && outputs.length === exampleSystems.length
                  ? comments.get(source ?? '')
                  : undefined,
            }
      step = (await submitScreen(token, { screenId: id, key: id, ...reply })).next
    }
  }
}
