import { count, listOf, plural } from '../stats/format'
import type { Study } from '../studies/open-study'
import { decisionsVersion } from './decisions'
import { countStandings, ratingsChanged } from './labels'
import { surveyLabels } from './read-labels'
import { roleOf } from './sitting'
import { studyAdjudicators } from './study-adjudicators'
import type { AdjudicationSummary } from './summary-fields'

type Figures = Omit<AdjudicationSummary, 'sentences'> & { members: number; changed: number }

function inWords(figures: Figures): string[] {
  const { threshold, labels, agreed, single, adjudicated, open, researchers, experts, alsoRated, members, changed } =
    figures
  const who = [researchers > 0 && plural(researchers, 'researcher'), experts > 0 && plural(experts, 'invited expert')]
  const rest = [
    `${count(agreed)} ${agreed === 1 ? 'was' : 'were'} agreed among the raters`,
    single > 0 && `${count(single)} rested on one rater`,
    open > 0 && `${count(open)} remained open`,
  ]
  const some = (people: number): string =>
    researchers + experts === 1 ? 'The adjudicator' : `${count(people)} of the adjudicators`
  return [
    threshold === 0
      ? 'A question counted as disputed unless all its raters gave the same answer.'
      : `A question counted as disputed if two of its raters’ answers were on average at least ${threshold}% of the greatest possible distance apart, or if no label or choice led.`,
    `${listOf(who.filter((part) => part !== false))} adjudicated ${count(adjudicated)} of the ${plural(labels, 'gold label')}, on screens that showed the raters’ answers but named neither systems nor raters, and gave a reason for each.`,
    `Of the other labels, ${listOf(rest.filter((part) => part !== false))}.`,
    members > 0 && `${some(members)} belonged to the project, and could look up the sources and systems elsewhere.`,
    alsoRated > 0 && `${some(alsoRated)} had also rated in the study.`,
    changed > 0 && `For ${plural(changed, 'decision')}, the ratings that count changed afterwards.`,
    'Agreement and all other results were computed on the raters’ original answers.',
  ].filter((sentence) => sentence !== false)
}

/** What a report says of adjudication. That is nothing while no decision is in force. */
export async function summarizeAdjudication(study: Study): Promise<AdjudicationSummary | undefined> {
  if ((await decisionsVersion(study)) === null) return undefined
  const { labels } = await surveyLabels(study)
  const { agreed, single, adjudicated, disputed, waiting } = countStandings(labels)
  if (adjudicated === 0) return undefined
  const deciders = new Set(labels.map(({ decision }) => decision?.adjudicatorId))
  const people = (await studyAdjudicators(study.id)).filter(({ id }) => deciders.has(id))
  const figures = {
    ...{ threshold: study.disputeThreshold, labels: labels.length, agreed, single, adjudicated },
    open: disputed + waiting,
    researchers: people.filter((each) => roleOf(each) === 'researcher').length,
    experts: people.filter((each) => roleOf(each) === 'expert').length,
    alsoRated: people.filter((each) => each.alsoRated).length,
  }
  const members = people.filter((each) => each.isMember).length
  return { ...figures, sentences: inWords({ ...figures, members, changed: labels.filter(ratingsChanged).length }) }
}
