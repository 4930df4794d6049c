import { randomUUID } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { Readable } from 'node:stream'
import { gunzipSync } from 'node:zlib'
import { parse } from 'csv-parse/sync'
import { describe, expect, test } from 'vitest'
import { seededRandom } from '@/core/random'
import { useTestDatabase } from '@/scripts/dev/testing/database'
import { lacks, sharedPath } from '@/scripts/dev/testing/needs'
import { randomAnswers } from '@/scripts/dev/testing/random-answers'
import { analyze } from '@/lib/analysis/analyze'
import { rows, setUpProject, setUpStudy } from '@/lib/annotation/testing/set-up-study'
import { db } from '@/lib/db/client'
import { toCsv } from '@/lib/formats/write-csv'
import { analysisOptions } from '@/lib/ratings/analysis-options'
import { readRatings } from '@/lib/ratings/files/read-ratings'
import { loadStudy } from '@/lib/ratings/study/load-study'
import { streamRatings } from '@/lib/ratings/study/stream-ratings'
import { getStudy } from '@/lib/studies/get-study'
import { POST } from './v1/[...path]/route'

useTestDatabase()

/** With PARAPANEL_REPLAY=all, the published studies are replayed whole, which takes some minutes. */
const WHOLE = process.env.PARAPANEL_REPLAY === 'all'
const timeout = WHOLE ? 2_400_000 : 180_000

const report = (evaluation, options = {}) => analyze(evaluation, analysisOptions.parse({ resamples: 100, ...options }))
const read = (headers, cells, options) =>
  readRatings({ name: 'ratings.csv', stream: Readable.from([Buffer.from(toCsv(headers, cells))]) }, options)
const importOf = (records, options) => read(Object.keys(records[0]), records.map(Object.values), options)

/** Sums in another order differ in their last digits. */
const rounded = (value) =>
  JSON.parse(JSON.stringify(value, (_, each) => (typeof each === 'number' ? Number(each.toFixed(9)) : each)))

/** What the rating page sends, to the handler of its route. */
async function send(route, token, body) {
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' }
  const reply = await POST(
    new Request(`http://localhost/api/v1/rate/${route}`, { method: 'POST', headers, body: JSON.stringify(body) }),
  )
  expect(reply.status).toBe(200)
  return reply.json()
}

/** Has raters answer one after another. `answersTo` also gets the screen's units, which no real rater does. */
async function rate(study, raters, answersTo) {
  for (let number = 0; number < raters; number++) {
    const { token } = await study.rater(`rater-${number}`)
    for (let step = await send('next', token, {}); step.state === 'screen';) {
      const { id } = step.screen
      const { unitIds } = await db().assignment.findUniqueOrThrow({ where: { id } })
      const units = await db().unit.findMany({ where: { id: { in: unitIds } } })
      const answers = answersTo(
        step.screen,
        unitIds.map((unit) => units.find((each) => each.id === unit)),
      )
      step = (await send(`screens/${id}`, token, { key: randomUUID(), answers })).next
    }
  }
}

test('a study of every kind gives the same results as its export', { timeout }, async () => {
  const criteria = [
    { kind: 'comparison', ties: true },
    { kind: 'comparison', form: 'best-worst' },
    { kind: 'comparison', form: 'ranking', ties: true, showsSource: false },
    { kind: 'category', choices: [{ label: 'a' }, { label: 'b' }, { label: 'c' }], several: true },
    { kind: 'spans', categories: ['Grammar'], onlyIf: { criterion: 'q3', labels: ['a', 'b'] } },
    { kind: 'text', correction: true },
    { min: 0, max: 1, decimals: 2, labels: { 0: 'none', 1: 'all' } },
  ].map((fields, index) => ({ name: `q${index}`, label: `q${index}`, question: 'Well?', ...fields }))
  // Two systems share their output for the first source.
  const data = rows(4, 4).map((row, index, all) => (index === 1 ? [...row.slice(0, 3), all[0][3]] : row))
  const study = await setUpStudy(data, 'blank', { criteria, ratersPerItem: 2, layout: 'side-by-side' })
  const [{ design }, random] = [await getStudy(study.actor, study.key), seededRandom('answers')]
  await rate(study, 2, (screen) => randomAnswers(design.criteria, screen, random))

  const { headers, rows: exported } = await streamRatings(study.key.studyId, false)
  const cells = []
  for await (const row of exported) cells.push(row)
  const figures = ({ criteria }) =>
    rounded(
      criteria.map(({ criterion, kind, systems, firstChosen, agreement, lead }) => ({
        criterion,
        kind,
        systems,
        firstChosen,
        agreement: agreement[lead],
      })),
    )
  const live = figures(report(await loadStudy(study.key.studyId)))
  expect(live.map(({ systems }) => systems.length)).toEqual(criteria.map(() => 4))
  const imported = figures(report(await read(headers, cells)))
  expect(imported.sort((a, b) => a.criterion.localeCompare(b.criterion))).toEqual(live)
})

describe.skipIf(await lacks('shared'))('a published study, rebuilt and replayed', () => {
  function published(name, sources) {
    const records = parse(gunzipSync(readFileSync(sharedPath('data/ratings', name))), { columns: true })
    const items = [...new Set(records.map(({ item }) => item))]
    const step = WHOLE ? 1 : Math.floor(items.length / sources)
    const kept = new Set(items.filter((_, index) => index % step === 0))
    return records.filter(({ item }) => kept.has(item))
  }
  const distinct = (list) => [...new Map(list.map((row) => [row.join('\0'), row])).values()]
  const queues = (records, keyOf) =>
    records.reduce((map, record) => map.set(keyOf(record), [...(map.get(keyOf(record)) ?? []), record]), new Map())

  test('of pairwise choices', { timeout }, async () => {
    const records = published('pairwise-paraphrases.csv.gz', 8)
    const texts = records.flatMap((row) =>
      ['a', 'b'].map((side) => [row.item, row[`system_${side}`], row.source, row[`output_${side}`]]),
    )
    const study = await setUpStudy(distinct(texts), 'blank', {
      criteria: [{ kind: 'comparison', name: 'meaning', label: 'Meaning', question: 'Which is closest in meaning?' }],
      comparisons: { showIdentical: true },
      sample: { size: 200 },
    })
    const keyOf = (item, systems) => [item, ...systems.sort()].join()
    const waiting = queues(records, (row) => keyOf(row.item, [row.system_a, row.system_b]))
    await rate(study, 3, (_screen, units) => {
      const row = waiting
        .get(
          keyOf(
            units[0].item,
            units.map(({ systems }) => systems[0]),
          ),
        )
        .shift()
      return units.map(({ systems }) => ({ meaning: systems[0] === row[`system_${row.choice}`] ? 1 : 2 }))
    })
    expect([...waiting.values()].flat()).toEqual([])

    // The sides and the raters are the live study's own, so the figures on those differ.
    const figures = ({ criteria: [{ systems, comparisons, agreement }] }) =>
      rounded({ systems, comparisons, alpha: agreement['alpha-nominal'] })
    expect(figures(report(await loadStudy(study.key.studyId)))).toEqual(figures(report(await importOf(records))))
  })

  test('of formality, whose question depends on the direction', { timeout }, async () => {
    const records = published('formality.csv.gz', 4)
    const project = await setUpProject(
      distinct(records.map((row) => [row.item, row.system, row.source, row.output, row.reference, row.direction])),
      ['reference', 'direction'],
    )
    const questions = {
      content: 'The meaning is kept.',
      style: 'The text is {direction}.',
      fluency: 'The text is fluent.',
    }
    const slider = { min: 0, max: 100, decimals: 1, labels: { 0: 'Disagree', 100: 'Agree' } }
    const study = await setUpStudy(project, 'blank', {
      criteria: Object.entries(questions).map(([name, question]) => ({ name, label: name, question, ...slider })),
      wording: ['formal', 'informal'].map((words) => ({ column: 'direction', value: `to-${words}`, words })),
      layout: 'side-by-side',
      comparisons: { showIdentical: true },
      ratersPerItem: 2,
    })
    const waiting = queues(records, (row) => [row.item, row.system, row.criterion].join())
    await rate(study, 2, (screen, units) =>
      units.map(({ item, systems }, output) => {
        const given = screen.criteria.map((name) => waiting.get([item, systems[0], name].join()).shift())
        expect(screen.questions[output]).toEqual({ style: `The text is ${given[0].direction.slice(3)}.` })
        return Object.fromEntries(given.map(({ criterion, score }) => [criterion, Number(score)]))
      }),
    )
    expect([...waiting.values()].flat()).toEqual([])

    const figures = (evaluation) => {
      const whole = report(evaluation, { by: ['direction'] })
      expect(whole.slices.map(({ value }) => value).sort()).toEqual(['to-formal', 'to-informal'])
      return rounded(
        [whole, ...whole.slices].map(({ criteria }) =>
          Object.fromEntries(
            criteria.map(({ criterion, systems, agreement }) => [criterion, [systems, agreement['alpha-interval']]]),
          ),
        ),
      )
    }
    const imported = await importOf(records, { scales: new Map([['', [0, 100]]]) })
    expect(figures(await loadStudy(study.key.studyId))).toEqual(figures(imported))
  })
})
