import { randomUUID } from 'node:crypto'
import { describe, expect, test } from 'vitest'
import { seededRandom } from '@/core/random'
import { useTestDatabase } from '@/scripts/dev/testing/database'
import { randomAnswers } from '@/scripts/dev/testing/random-answers'
import { db } from '../db/client'
import { getStudy } from '../studies/get-study'
import { previewStudy } from '../studies/preview-study'
import { eraseRater } from './erase-rater'
import { getProgress } from './get-progress'
import { listRaters } from './list-raters'
import { getOwnProgress } from './recent-screens'
import { submitScreen } from './submit-screen'
import { rows, setUpProject, setUpStudy, sourceNumber } from './testing/set-up-study'

useTestDatabase()

const criterion = (name, fields) => ({ name, label: name, question: `${name}?`, ...fields })
const pair = criterion('better', { kind: 'comparison', ties: true })
const send = (rater, screen, answers, more = {}) =>
  submitScreen(rater.token, { screenId: screen.id, key: randomUUID(), answers, ...more })

/** Answers until there is no screen, and returns those that the rater saw. */
async function work(rater, answersTo) {
  const seen = []
  for (let step = await rater.next(); step.state === 'screen';) {
    seen.push(step.screen)
    step = (await send(rater, step.screen, answersTo(step.screen))).next
  }
  return seen
}

const atRandom = async ({ actor, key }) => {
  const [{ design }, random] = [await getStudy(actor, key), seededRandom('answers')]
  return (screen) => randomAnswers(design.criteria, screen, random)
}

/** Real outputs are better the lower their number, and anything else is worst. */
const byVariant = ({ outputs, criteria, source }) => {
  const level = (output) => (sourceNumber(output) === sourceNumber(source) ? Number(/ v(\d)/.exec(output)[1]) : 9)
  return outputs.map((output) => ({
    [criteria[0]]: 1 + outputs.filter((other) => level(other) < level(output)).length,
  }))
}

describe('comparisons', () => {
  test('each rater meets every pair, and the two raters of a screen see it in opposite orders', async () => {
    const study = await setUpStudy(rows(3, 3), 'blank', { criteria: [pair], ratersPerItem: 2 })
    const [ada, bob] = [await study.rater('Ada'), await study.rater('Bob')]
    const [first, second] = [await work(ada, byVariant), await work(bob, byVariant)]
    expect(first).toHaveLength(9)
    expect(second.map(({ outputs }) => outputs.toReversed().join()).sort()).toEqual(
      first.map(({ outputs }) => outputs.join()).sort(),
    )
    expect(JSON.stringify(first)).not.toMatch(/secret|item-/)

    // An output's second screen is no repeat.
    const { items } = await listRaters(study.actor, study.key)
    expect(items).toMatchObject(
      [0, 1].map(() => ({ ratings: 9, repeats: 0, selfDistance: null, agreement: expect.closeTo(1) })),
    )
    const best = (await study.counted()).find(({ output }) => output.includes('#0 v0'))
    expect(best.ratings.map(({ score }) => score)).toEqual([1, 1, 1, 1])
    expect(best.ratings.map(({ detail }) => detail.position).sort()).toEqual([0, 0, 1, 1])
  })

  test('checks and repeats catch a rater who always picks the first', async () => {
    const design = { criteria: [{ ...pair, measures: 'meaning' }], ratersPerItem: 2, checkEvery: 3, repeatEvery: 3 }
    const study = await setUpStudy(rows(30, 2), 'blank', { ...design, sample: { size: 20 } })
    const seen = await work(await study.rater('Careful'), byVariant)
    expect(seen.every(({ outputs, criteria }) => outputs.length === 2 && criteria[0] === 'better')).toBe(true)
    await work(await study.rater('Lazy'), () => [{ better: 1 }, { better: 2 }])
    const [careful, lazy] = (await listRaters(study.actor, study.key)).items
    expect(careful).toMatchObject({ failedChecks: 0, selfDistance: 0, ratings: 20 })
    expect(Math.min(careful.checks, careful.repeats, lazy.failedChecks, lazy.selfDistance)).toBeGreaterThan(0)
    expect([careful.sameAnswer < 0.7, lazy.sameAnswer]).toEqual([true, 1])
  })

  test('identical outputs are shown against each other only if the design says so', async () => {
    const data = rows(2, 2).map((row) => (row[0] === 'item-0' ? [...row.slice(0, 3), 'The same.'] : row))
    const project = await setUpProject(data)
    const shown = async (comparisons) => {
      const study = await setUpStudy(project, 'blank', { criteria: [pair], comparisons })
      const seen = await work(await study.rater('Ada'), await atRandom(study))
      return [seen.length, (await study.counted()).map(({ systems }) => systems.length).sort()]
    }
    expect(await shown({})).toEqual([1, [1, 1, 2]])
    expect(await shown({ showIdentical: true })).toEqual([2, [1, 1, 1, 1]])
  })

  test('one without the source comes before any screen that shows it', async () => {
    const criteria = [pair, criterion('fluent', { kind: 'comparison', form: 'ranking', showsSource: false })]
    const project = await setUpProject(rows(3, 3))
    const study = await setUpStudy(project, 'blank', { criteria, ratersPerItem: 1 })
    const seen = await work(await study.rater('Ada'), await atRandom(study))
    expect(seen.map(({ source, outputs }) => [source === null, outputs.length])).toEqual([
      ...Array(3).fill([true, 3]),
      ...Array(9).fill([false, 2]),
    ])
    const again = await setUpStudy(project, 'blank', { criteria: [criteria[1]] })
    expect((await (await again.rater('Ada')).next()).state).not.toBe('screen')
  })
})

test.each(['preference', 'yes-no', 'errors'])('the protocol %s can be previewed and rated to its end', async (name) => {
  const study = await setUpStudy(rows(3, 2), name, { ratersPerItem: 1, checkEvery: 2 })
  const { screens, expectations } = await previewStudy(study.actor, study.key)
  expect(screens).toHaveLength(expectations.length + 2)
  await work(await study.rater('Ada'), await atRandom(study))
  const [{ filled, seats }] = (await getProgress(study.actor, study.key)).parts
  expect([filled, seats]).toEqual(name === 'preference' ? [3, 3] : [6, 6])
})

test('practice says which way an answer was off, for the output that it is about', async () => {
  const study = await setUpStudy(rows(1, 2), 'preference')
  const ada = await study.rater('Ada')
  const screen = await ada.screen()
  const good = screen.outputs.findIndex((output) => output.startsWith('Children'))
  const answers = [0, 1].map((output) => ({ meaning: output === good ? 1 : 2, wording: 1, fluency: 1 }))
  expect((await send(ada, screen, answers)).feedback).toMatchObject({
    passed: false,
    output: good,
    verdicts: { meaning: 'right', wording: 'too-low' },
  })
})

describe('answers about one text', () => {
  const criteria = [
    criterion('errors', { kind: 'spans' }),
    criterion('harm', {
      kind: 'category',
      choices: [{ label: 'a' }, { label: 'b' }],
      several: true,
      onlyIf: { criterion: 'errors', errors: true },
    }),
    criterion('fixed', { kind: 'text', correction: true }),
    criterion('note', { kind: 'text', required: false }),
  ]
  const mark = { start: 2, end: 4, severity: 'major' }
  const answer = { errors: [mark], harm: ['b', 'a'], fixed: ' Fine. ', note: 'Lovelace thinks so.' }
  async function start() {
    const study = await setUpStudy([['1', 'a', 'Source', '😀 ok']], 'blank', { criteria })
    const ada = await study.rater('Lovelace')
    return { study, ada, screen: await ada.screen() }
  }

  test('are refused whole if one does not fit', async () => {
    const { ada, screen } = await start()
    for (const [change, message] of [
      [{ errors: [{ ...mark, end: 5 }] }, /errors needs a list of marks/],
      [{ errors: [] }, /harm is not asked/],
      [{ harm: ['c'] }, /harm needs/],
      [{ fixed: '  ' }, /fixed needs/],
      [{ fixed: 3 }, /fixed needs/],
    ])
      await expect(send(ada, screen, [{ ...answer, ...change }])).rejects.toThrow(message)
    expect(await db().rating.count({ where: { assignmentId: screen.id } })).toBe(0)
  })

  test('can be sent twice, read again and corrected', async () => {
    const { study, ada, screen } = await start()
    await send(ada, screen, [answer])
    await send(ada, screen, [answer])
    const [{ answers }] = (await getOwnProgress(ada.token)).recent
    expect(answers).toEqual([{ ...answer, errors: [{ ...mark, side: 'output' }], harm: ['a', 'b'], fixed: 'Fine.' }])
    expect((await study.counted())[0].ratings[0]).toMatchObject({
      score: 5,
      detail: { spans: [{ ...mark, weight: 5 }] },
    })

    await send(ada, screen, [{ errors: [], fixed: '😀 ok', note: '' }], { corrects: true })
    expect((await study.counted())[0].ratings.map(({ criterion, score }) => [criterion, score])).toEqual([
      ['errors', 0],
      ['fixed', NaN],
    ])
  })

  test('name no rater in the results, and free ones go when the rater is erased', async () => {
    const { study, ada, screen } = await start()
    await send(ada, screen, [answer])
    const texts = async () => (await study.counted())[0].ratings.flatMap(({ detail }) => detail.text ?? [])
    expect(await texts()).toEqual(['Fine.', 'R1 thinks so.'])
    await eraseRater(study.actor, { ...ada.key, confirm: 'R1' })
    expect(await texts()).toEqual(['Fine.'])
  })
})

describe('references and columns', () => {
  const headers = ['reference', 'style', 'topic', 'private']
  const data = (reference = 'Gold') => rows(2, 2).map((row) => [...row, reference, 'to-formal', 'sport', 'hush'])
  const slider = (name, fields) => criterion(name, { min: 0, max: 100, labels: { 0: 'no', 100: 'yes' }, ...fields })
  const design = {
    criteria: [slider('style', { question: 'Is it {style}?' }), slider('fluency', { showsSource: false })],
    wording: [{ column: 'style', value: 'to-formal', words: 'formal' }],
    context: [{ column: 'topic', label: 'Topic' }],
    showReferences: 'with-source',
    ratersPerItem: 1,
  }

  test('reach a rater only where the design names them', async () => {
    const project = await setUpProject(data(), headers)
    const plain = await (await (await setUpStudy(project, 'blank')).rater('Bob')).rateAll()
    expect(JSON.stringify(plain)).not.toMatch(/Gold|formal|sport|hush/)

    const seen = await (await (await setUpStudy(project, 'blank', design)).rater('Ada')).rateAll()
    expect(Object.keys(seen[0]).sort()).toEqual(['criteria', 'id', 'outputs', 'source'])
    expect(seen.at(-1)).toMatchObject({
      references: ['Gold'],
      context: [{ label: 'Topic', value: 'sport' }],
      questions: [{ style: 'Is it formal?' }],
    })
    expect(JSON.stringify(seen)).not.toContain('hush')
  })

  test('are in the fingerprint only if raters see them', async () => {
    const projects = [await setUpProject(data(), headers), await setUpProject(data('Other'), headers)]
    const fingerprints = async (design) => {
      const studies = await Promise.all(projects.map((project) => setUpStudy(project, 'blank', design)))
      return new Set(await Promise.all(studies.map(async ({ actor, key }) => (await getStudy(actor, key)).fingerprint)))
    }
    expect([(await fingerprints({})).size, (await fingerprints(design)).size]).toEqual([1, 2])
  })

  test('that the sample lacks keep a study from being launched', async () => {
    const project = await setUpProject(
      rows(2, 2).map((row) => [...row, row[0] === 'item-0' ? 'formal' : '']),
      ['style'],
    )
    for (const [wrong, message] of [
      [{ criteria: [slider('q', { question: 'Is it {stile}?' })] }, /no column “stile”. They have: style/],
      [{ criteria: [design.criteria[0]] }, /empty for 2 sampled texts, such as item “item-1”/],
      [{ context: [{ column: 'topic' }] }, /no column “topic”/],
      [{ showReferences: 'always' }, /sampled sources have none/],
      [{ criteria: [pair], comparisons: { baseline: 'nobody' } }, /no output of the baseline “nobody”/],
      [{ criteria: [pair], sample: { systems: ['secret-system-0'] } }, /nothing to compare/],
    ])
      await expect(setUpStudy(project, 'blank', wrong)).rejects.toThrow(message)
  })

  test('that are another source are kept from raters like that source', async () => {
    const pairs = rows(2, 1)
    const project = await setUpProject(
      [
        [...pairs[0], pairs[1][2]],
        [...pairs[1], 'Nothing'],
      ],
      ['before'],
    )
    const first = await setUpStudy(project, 'blank', {
      context: [{ column: 'before' }],
      sample: { where: [{ column: 'before', values: [pairs[1][2]] }] },
    })
    expect(await (await first.rater('Ada')).rateAll()).toHaveLength(1)
    const second = await setUpStudy(project, 'blank', { criteria: [design.criteria[1]] })
    expect(await (await second.rater('Ada')).rateAll()).toEqual([])
  })
})
