import { moneyOf } from '../../pay/money'
import type { People } from '../../pay/people'
import { count, fixed, listOf, plural } from '../../stats/format'

// Recruitment, time and pay, as the methods paragraph and the datasheet state them.

const persons = (n: number): string => `${count(n)} ${n === 1 ? 'person' : 'people'}`

function lengthOf(seconds: number): string {
  if (seconds < 90) return plural(seconds, 'second')
  return seconds < 3 * 3600 ? `${fixed(seconds / 60, 1)} minutes` : `${fixed(seconds / 3600, 1)} hours`
}

export function recruitmentInWords(people: People | undefined): string[] {
  if (!people) return []
  const { byOpenLink, byPersonalLink, outcomes, period, pay } = people
  const where = { prolific: 'from Prolific', mturk: 'from Amazon Mechanical Turk', other: 'by an open link' }
  const ways = [
    byOpenLink > 0 && `${persons(byOpenLink)} came ${where[pay?.service ?? 'other']}`,
    byPersonalLink > 0 && `${persons(byPersonalLink)} took up a personal invitation`,
  ].filter((way) => way !== false)
  const were = (n: number): string => `${count(n)} ${n === 1 ? 'was' : 'were'}`
  const endings = [
    outcomes.completed > 0 && `${count(outcomes.completed)} completed the study`,
    outcomes.working > 0 && `${were(outcomes.working)} still working`,
    outcomes.left > 0 && `${count(outcomes.left)} left before the end`,
    outcomes.screenedOut > 0 && `${were(outcomes.screenedOut)} screened out`,
    outcomes.turnedAway > 0 && `${were(outcomes.turnedAway)} turned away`,
  ].filter((ending) => ending !== false)
  return [
    `In all, ${listOf(ways)}; ${listOf(endings)}.`,
    ...(period ? [`They rated ${period[0] === period[1] ? `on ${period[0]}` : `from ${period.join(' to ')}`}.`] : []),
  ]
}

export function timeInWords(people: People | undefined): string | undefined {
  if (!people?.usualTime) return undefined
  const { totalSeconds, activeSeconds } = people.usualTime
  const active =
    activeSeconds === null ? '' : `, and a median of ${lengthOf(activeSeconds)} of active time on the screens`
  return `Completing the study took a median of ${lengthOf(totalSeconds)} from start to end${active}.`
}

export function payInWords(people: People | undefined): string[] {
  if (!people?.pay) return []
  const { pay } = people
  const { reward, hourly, topUps, hourlyWithTopUps, forTime, due } = pay
  const money = (amount: number): string => moneyOf(amount, pay, 'code')
  const sentences = [
    reward > 0
      ? `The reward for completing was ${money(reward)}${hourly === null ? '' : `, or ${money(hourly)} an hour at the median time`}.`
      : 'There was no fixed reward.',
    topUps.people > 0 &&
      `Bonuses of ${money(topUps.amount)} in all, for ${persons(topUps.people)}, ${hourlyWithTopUps === null ? 'came on top' : `brought the median pay to ${money(hourlyWithTopUps)} an hour`}.`,
    forTime.people > 0 &&
      `For their time, ${persons(forTime.people)} who did not complete earned ${money(forTime.amount)} in all.`,
    due > 0 && `At the time of this analysis, payments of ${money(due)} were still due.`,
  ]
  return sentences.filter((sentence) => sentence !== false)
}
