import { count, plural, range } from '../stats/format'
import type { CategoryReport, ComparisonReport } from './kind-reports'
import type { CriterionReport } from './report'

/** For a question that depends on an earlier answer: when it was asked, and what its results are therefore about. */
export function conditionNote({ label, onlyIf, sample }: CriterionReport, all: CriterionReport[]): string | false {
  if (!onlyIf) return false
  const { criterion, min, max, labels, errors } = onlyIf
  const answer = labels
    ? labels.map((each) => `“${each}”`).join(' or ')
    : min !== undefined && max !== undefined
      ? range([min, max])
      : `${errors ? 'some' : 'no'} marks`
  const earlier = all.find((each) => each.criterion === criterion)?.label ?? criterion
  return `${label} was asked only where a rater had answered ${earlier} with ${answer}. Its results describe the ${plural(sample.units, 'text')} for which that happened, and not all of a system’s texts.`
}

/** What a reader must know of a criterion because of its kind, or of when it was asked. */
export function kindNotes(criterion: CriterionReport, all: CriterionReport[]): string[] {
  const notes = [conditionNote(criterion, all)]
  if (criterion.kind === 'comparison') notes.push(...comparisonNotes(criterion))
  if (criterion.kind === 'category') notes.push(...categoryNotes(criterion))
  if (criterion.kind === 'text' && criterion.correction) {
    notes.push(
      `The corrections of ${criterion.label} have no TER, since some of the original outputs are missing or too long to align.`,
    )
  }
  return notes.filter((note) => note !== false)
}

function comparisonNotes({ label, sample, systems }: ComparisonReport): (string | false)[] {
  const { selfPairs, repeatedPairs, unshownTies } = sample
  const sizes = systems.map(({ n }) => n)
  const strength = systems.at(0)?.strength
  return [
    unshownTies > 0 &&
      `Systems that wrote the same text tie without being shown against each other. For ${label}, that adds ${plural(unshownTies, 'tie')}.`,
    selfPairs > 0 &&
      `For ${label}, a text was set against itself in ${plural(selfPairs, 'pair')}. Such pairs count only for the share of first choices.`,
    repeatedPairs > 0 &&
      `For ${label}, ${count(repeatedPairs)} of the ${count(sample.pairs)} judgements are of a pair that their rater had judged before. Each of them counts, which can make agreement look higher.`,
    strength?.value === null && `For ${label}, the Bradley-Terry strengths are undefined: ${strength.reason}.`,
    strength?.value !== null &&
      sizes.some((n) => sizes.some((other) => n > 1.5 * other)) &&
      `For ${label}, some systems were compared far more often than others. Win rates and best-worst scores depend on whom a system met, whereas the strengths allow for that.`,
  ]
}

const categoryNotes = ({ label, labelJudges }: CategoryReport): string[] =>
  labelJudges
    .filter(({ unknown }) => unknown > 0)
    .map(
      ({ metric, n, unknown }) =>
        `Answers of ${metric} that are no label of ${label} count as wrong (${count(unknown)} of ${count(n)}).`,
    )
