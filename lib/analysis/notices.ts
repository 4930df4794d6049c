import { extensionsInWords } from '../ratings/history'
import { count, listOf, plural } from '../stats/format'
import { MOST_SYSTEMS_TESTED } from './compare-systems'
import { kindNotes } from './kind-notices'
import { isScale, type Notice, type Report } from './report'

/** Below this, a bootstrap has too little to draw from. */
const FEW_SOURCES = 30

/** What every page and export says above its numbers. */
export function noticesOf({ about, raters, criteria, options, sample, metrics }: Omit<Report, 'notices'>): Notice[] {
  const notices: Notice[] = []
  const say = (kind: Notice['kind'], text: string) => notices.push({ kind, text })
  const active = raters.filter(({ ratings }) => ratings > 0)

  const simulated = active.filter((rater) => rater.simulated)
  if (simulated.length > 0) {
    const share =
      simulated.length === active.length
        ? 'All of these ratings'
        : `The ratings of ${simulated.length} of the ${active.length} raters`
    say('simulated', `Simulated ratings. ${share} were made up by a program, and say nothing about the texts.`)
  }

  const progress = about.study?.progress
  if (progress && progress.done < progress.planned) {
    const state =
      about.study?.status === 'closed' ? 'The study was closed before it was complete' : 'These numbers will change'
    const percent = Math.floor((100 * progress.done) / progress.planned)
    say(
      'partial',
      `Partial data: ${count(progress.done)} of ${count(progress.planned)} planned answers (${percent}%) have been given. ${state}.`,
    )
  }

  const extended = extensionsInWords(about.study?.extensions)
  if (extended.length > 0) say('extended', extended.join(' '))

  const excluded = raters.filter((rater) => rater.excluded !== undefined)
  if (excluded.length > 0) {
    const who = excluded.map(
      ({ name, excluded: reason, ratings }) => `${name} (${plural(ratings, 'rating')}; reason: ${reason})`,
    )
    const effect =
      options.excluded === 'include'
        ? 'Their ratings are included here.'
        : 'Their ratings are left out, except where it says so.'
    say('excluded', `Excluded: ${listOf(who, Infinity)}. ${effect}`)
  }

  const members = active.filter((rater) => rater.member).map(({ name }) => name)
  if (members.length > 0) {
    const verb = members.length === 1 ? 'is also a member' : 'are also members'
    say(
      'members',
      `${listOf(members, Infinity)} ${verb} of the project, and could see the sources and which system wrote what.`,
    )
  }

  const uneven = criteria
    .filter((criterion) => isScale(criterion) || criterion.kind === 'category')
    .filter(({ systems, sample }) => systems.some(({ sources }) => sources < sample.sources))
  if (uneven.length > 0) {
    const where = uneven.length < criteria.length ? ` for ${listOf(uneven.map(({ label }) => label))}` : ''
    say(
      'uneven',
      `The systems were not all rated on the same sources${where}, so their means are not strictly comparable. Each test between two systems uses the sources they share, or is marked as unpaired.`,
    )
  }
  if (options.resamples > 0 && sample.sources > 0 && sample.sources < FEW_SOURCES) {
    say('note', `With only ${plural(sample.sources, 'source')}, the intervals are rough, and may be too narrow.`)
  }
  const thin = criteria.filter(
    ({ sample: { pairableSources } }) => pairableSources > 0 && pairableSources < FEW_SOURCES,
  )
  if (thin.length > 0 && sample.sources >= FEW_SOURCES) {
    const alike =
      thin.length > 1 &&
      thin.length === criteria.length &&
      new Set(thin.map(({ sample }) => sample.pairableSources)).size === 1
    const counts = alike
      ? [`${thin[0].sample.pairableSources} for each criterion`]
      : thin.map(({ label, sample }) => `${sample.pairableSources} for ${label}`)
    say(
      'note',
      `Few sources have a text with two ratings (${listOf(counts)}), so agreement and its intervals are rough.`,
    )
  }
  if (sample.systems > MOST_SYSTEMS_TESTED) {
    say(
      'note',
      `Of the ${count(sample.systems)} systems, only the ${MOST_SYSTEMS_TESTED} with the most rated sources are tested against each other.`,
    )
  }
  const gaps = metrics
    .filter(({ n }) => n < sample.units)
    .map(({ label, n }) => `${label} (${count(sample.units - n)})`)
  if (gaps.length > 0)
    say('note', `Some rated texts have no score, and are left out of the results of ${listOf(gaps)}.`)
  const inferred = criteria
    .filter(isScale)
    .filter(({ scaleInferred }) => scaleInferred)
    .map(({ label, scale }) => `${label} ${scale.join('..')}`)
  if (inferred.length > 0) {
    say(
      'note',
      `No scale was stated, so it runs from the lowest rating to the highest: ${listOf(inferred)}. Gwet’s coefficients and means on 0..1 depend on it.`,
    )
  }
  for (const note of [...criteria.flatMap((criterion) => kindNotes(criterion, criteria)), ...about.notes])
    say('note', note)
  return notices
}
