import { quoted } from '../../formats/place'
import { DEFAULT_SYSTEM } from '../../formats/read-pairs'
import { listOf, plural } from '../../stats/format'
import type { RatedCriterion } from '../criterion'
import type { Evaluation } from '../evaluation'
import { columnNames } from './rating-rows'

function describeCriterion(criterion: RatedCriterion): string {
  const { name, kind } = criterion
  if (kind === 'scale') return `${quoted(name)} from ${criterion.min} to ${criterion.max}`
  if (kind === 'category') return `${quoted(name)} in ${plural(criterion.choices.length, 'label')}`
  return `${quoted(name)} as ${{ comparison: 'comparisons', spans: 'marked spans', text: 'free text' }[kind]}`
}

/** What was found in a file of ratings, in a few sentences that name no rater. */
export function describeRatings({ units, raters, criteria, ratings }: Evaluation): string[] {
  const systems = [...new Set(units.flatMap((unit) => unit.systems))]
  const isNamed = systems.join() !== DEFAULT_SYSTEM
  const from = isNamed ? `, from ${plural(systems.length, 'system')} (${listOf(systems.map(quoted), 6)})` : ''
  // A comparison has a row for each output on its screen.
  const screens = new Set<string>()
  const single = ratings.unit.filter((unit, row) => {
    const screen = ratings.detail?.[row]?.screen
    if (screen !== undefined)
      screens.add([ratings.criterion[row], ratings.rater[row], units[unit].item, screen].join('\0'))
    return screen === undefined
  })
  const answers = plural(single.length + screens.size, 'rating')
  const references = Math.max(0, ...new Set(units.map((unit) => unit.references?.length ?? 0)))
  const extra = columnNames(units).map(quoted)
  const kept = [
    ...(references > 0 ? [`${references > 1 ? 'up to ' : ''}${plural(references, 'reference')} for each text`] : []),
    ...(extra.length > 0 ? [`the extra ${extra.length > 1 ? 'columns' : 'column'} ${listOf(extra)}`] : []),
  ]
  return [
    `Found ${answers} of ${plural(units.length, 'text')} by ${plural(raters.length, 'rater')}${from}.`,
    `They answer ${listOf(criteria.map(describeCriterion))}.`,
    ...(kept.length > 0 ? [`Kept with them: ${kept.join(', and ')}.`] : []),
  ]
}
