import { randomUUID } from 'node:crypto'
import { describe, expect, test } from 'vitest'
import { useTestDatabase } from '@/scripts/dev/testing/database'
import { deleteRater, eraseRater } from '../annotation/erase-rater'
import { excludeRater, includeRater } from '../annotation/exclude-rater'
import { setStudyStatus } from '../annotation/set-study-status'
import { rows, setUpStudy, sourceNumber } from '../annotation/testing/set-up-study'
import { db } from '../db/client'
import { deleteProject } from '../projects/delete-project'
import { changeRole } from '../projects/members'
import { getStudy } from '../studies/get-study'
import { launchStudy } from '../studies/launch-study'
import { copyStudy, createStudy } from '../studies/save-study'
import { addAdjudicator, eraseAdjudicator, withdrawAdjudicator } from './adjudicators'
import { getAdjudication, setThreshold } from './get-adjudication'
import { listSettled } from './list-settled'
import { getAdjudicatorBriefing } from './open-dispute'
import { nextDispute } from './queue'
import { reuseLabels } from './reuse-labels'
import { adjudicatorOf, rateWith } from './testing/set-up-disputes'

useTestDatabase()

const names = ['Zelda Quill', 'Yorick Vane', 'Xenia Wold']
const ask = (name, settings) => ({ name, label: name, question: `${name}?`, ...settings })
const points = { min: 1, max: 5, labels: { 1: 'a', 2: 'b', 3: 'c', 4: 'd', 5: 'e' } }
const choices = (...labels) => labels.map((label) => ({ label }))
const numberOf = ({ outputs }) => Number(sourceNumber(outputs[0]))
const overview = (study) => getAdjudication(study.actor, study.key)
const close = (study) => setStudyStatus(study.actor, { ...study.key, status: 'closed' })

/** By source, the three ratings disagree by 0, 17, 33, 67 and 50 percent. */
const scores = [
  [3, 3, 3],
  [3, 3, 4],
  [2, 4, 4],
  [1, 5, 5],
  [1, 4, 4],
]
const byTable = (screen, rater) => [{ [screen.criteria[0]]: scores[numberOf(screen)][rater] }]

async function ratedStudy(design = {}) {
  const study = await setUpStudy(rows(5, 1), 'blank', design)
  return { study, raters: await rateWith(study, names, byTable) }
}

async function member(study, role) {
  const user = await db().user.create({ data: { email: `${randomUUID()}@example.org`, name: 'Colleague' } })
  await db().membership.create({ data: { projectId: study.projectId, userId: user.id, role } })
  return user
}

describe('the queue', () => {
  test('has the most disputed first, and follows the threshold', async () => {
    const { study } = await ratedStudy()
    const expert = await adjudicatorOf(study, 'Expert')
    const listed = async () => (await expert.queue()).items.map(({ disagreement }) => disagreement)
    expect(await listed()).toEqual([67, 50, 33])
    const first = await expert.next()
    expect(first.answers).toEqual([
      { answer: [5], raters: 2 },
      { answer: [1], raters: 1 },
    ])
    const second = await expert.next(first)
    await expert.decide(second, [2])
    const third = await expert.next(second)
    expect([first, second, third, await expert.next(third)].map(({ screen }) => numberOf(screen))).toEqual([3, 4, 2, 3])

    await setThreshold(study.actor, { ...study.key, threshold: 0 })
    expect(await listed()).toEqual([67, 33, 17])
    await setThreshold(study.actor, { ...study.key, threshold: 60 })
    expect((await overview(study)).counts).toEqual({ adjudicated: 1, agreed: 3, single: 0, disputed: 1, waiting: 0 })
    // It left the queue while its reason was being typed.
    expect(await expert.decide(third, [4])).toEqual({ revision: 1 })
  })

  test('waits for a screen’s last rating, unless the study is closed', async () => {
    const study = await setUpStudy(rows(5, 1), 'blank')
    await rateWith(study, names.slice(0, 2), byTable)
    expect((await overview(study)).counts).toMatchObject({ waiting: 5, disputed: 0, agreed: 0 })
    await close(study)
    expect((await overview(study)).counts).toMatchObject({ waiting: 0, disputed: 3, agreed: 2 })
  })

  test('does not call one rater’s answer agreed', async () => {
    const study = await setUpStudy(rows(5, 1), 'blank', { ratersPerItem: 1 })
    await rateWith(study, names.slice(0, 1), byTable)
    expect((await overview(study)).counts).toMatchObject({ single: 5, agreed: 0 })
  })

  test('gives away no system, item, rater or study, in a reply, an id or an order', async () => {
    const criteria = [ask('better', { kind: 'comparison' }), ask('quality', points)]
    const study = await setUpStudy(rows(20, 2), 'blank', { criteria, layout: 'side-by-side', ratersPerItem: 2 })
    await rateWith(study, names.slice(0, 2), ({ criteria: [name], outputs }, rater) =>
      outputs.map((output) => ({
        [name]: name === 'quality' ? 1 + 4 * rater : 1 + Number(output.includes(`v${rater}`)),
      })),
    )
    const expert = await adjudicatorOf(study, 'Expert')
    const { items } = await expert.queue()
    const colleague = await adjudicatorOf(study, study.actor)
    await colleague.decide(
      await colleague.open(items[0].id),
      (await colleague.open(items[0].id)).answers[0].answer,
      'As Zelda says.',
    )
    const disputes = []
    for (const { id } of items) disputes.push(await expert.open(id))
    expect(disputes[0].decisions).toMatchObject([{ by: 'researcher', reason: 'As R1 says.' }])

    const told = JSON.stringify([
      await getAdjudicatorBriefing(expert.token),
      items,
      disputes,
      await expert.queue('decided'),
    ])
    const secrets = [
      'secret-system',
      'item-',
      'Zelda',
      'Yorick',
      'R2',
      'New study',
      study.actor.email,
      ...Object.values(study.key),
    ]
    expect(secrets.filter((secret) => told.includes(secret))).toEqual([])
    // The stored order is that of the systems. Each of these would hold by chance once in 30,000 runs or less.
    const firstSystems = (name) =>
      disputes.filter(({ screen }) => screen.criteria[0] === name).map(({ screen }) => /v\d/.exec(screen.outputs[0])[0])
    expect(new Set(firstSystems('better')).size).toBe(2)
    expect(firstSystems('quality').join('')).not.toMatch(/^(v0v1)+(v0)?$|^(v0)+(v1)+$/)
    expect(new Set(items.map(({ id }) => id.slice(0, 12))).size).toBe(items.length)
  })

  test('takes no id of another study', async () => {
    const [one, other] = [await ratedStudy(), await ratedStudy()]
    const { screen } = await (await adjudicatorOf(one.study, 'Expert')).next()
    const stranger = await adjudicatorOf(other.study, 'Expert')
    for (const id of [screen.id, 'nonsense'])
      await expect(stranger.open(id)).rejects.toMatchObject({ code: 'not-found' })
  })
})

describe('a decision', () => {
  test('is checked as a rating is, and needs a reason', async () => {
    const { study } = await ratedStudy()
    const expert = await adjudicatorOf(study, 'Expert')
    const dispute = await expert.next()
    for (const answer of [[6], [2.5], [], [1, 2], [['a']]])
      await expect(expert.decide(dispute, answer)).rejects.toThrow(/a whole number from 1 to 5/)
    await expect(expert.decide(dispute, [2], '  ')).rejects.toThrow(/Reason: Fill this in/)
    expect((await overview(study)).counts.adjudicated).toBe(0)
  })

  test('keeps its revisions, is stored once if sent twice, and never replaces one that was not seen', async () => {
    const { study } = await ratedStudy()
    const [expert, researcher] = [await adjudicatorOf(study, 'Expert'), await adjudicatorOf(study, study.actor)]
    const [own, other] = await Promise.all([expert.next(), researcher.next()])
    expect(own.screen.id).not.toBe(other.screen.id)

    const same = await researcher.open(own.screen.id)
    expect(same.openElsewhere).toBe(true)
    const outcomes = await Promise.allSettled([expert.decide(own, [1], 'One.'), researcher.decide(same, [1], 'One.')])
    expect(outcomes.map(({ value, reason }) => value?.revision ?? reason.code).sort()).toEqual([1, 'conflict'])
    const seen = await expert.open(own.screen.id)
    for (let sent = 0; sent < 2; sent++) expect(await expert.decide(seen, [2], 'Two.')).toEqual({ revision: 2 })
    expect((await researcher.open(own.screen.id)).decisions).toMatchObject([
      { revision: 1, answer: [1], reason: 'One.' },
      { revision: 2, answer: [2], reason: 'Two.', by: 'expert' },
    ])
  })

  test('on an earlier question brings up, or takes away, the one that depends on it', async () => {
    const criteria = [
      ask('same', { kind: 'category', choices: choices('Yes', 'No') }),
      ask('change', {
        kind: 'category',
        choices: choices('Added', 'Missing'),
        onlyIf: { criterion: 'same', labels: ['No'] },
      }),
    ]
    const study = await setUpStudy(rows(2, 1), 'blank', { criteria })
    await rateWith(study, names, (_, rater) => [rater === 0 ? { same: ['No'], change: ['Added'] } : { same: ['Yes'] }])
    expect((await overview(study)).counts).toMatchObject({ disputed: 2, waiting: 2 })
    const expert = await adjudicatorOf(study, 'Expert')
    const parent = await expert.next()
    await expert.decide(parent, [['No']])
    const child = await expert.next(parent)
    expect(child).toMatchObject({
      screen: { criteria: ['change'], outputs: parent.screen.outputs },
      after: { criterion: 'same', answer: [['No']] },
      answers: [{ answer: [['Added']], raters: 1 }],
    })
    await expert.decide(child, [['Missing']])
    expect((await overview(study)).counts).toMatchObject({ adjudicated: 2, disputed: 1, waiting: 1 })
    await expert.decide(await expert.open(parent.screen.id), [['Yes']])
    expect((await overview(study)).counts).toMatchObject({ adjudicated: 1, disputed: 1, waiting: 1 })
    await expect(expert.open(child.screen.id)).rejects.toThrow(/no longer applies/)
  })
})

describe('a hidden source', () => {
  const criteria = [ask('fluency', { ...points, showsSource: false }), ask('meaning', points)]

  test('is shown only once its texts are settled alone, and then bars a change to them', async () => {
    const { study } = await ratedStudy({ criteria })
    const expert = await adjudicatorOf(study, 'Expert')
    expect((await expert.queue()).progress).toEqual({ decided: 0, open: 3, heldBack: 3, sourceSeen: 0 })
    const alone = await expert.next()
    expect(JSON.stringify(alone)).not.toContain('Source #')
    await expert.decide(alone, [1])
    const { items, progress } = await expert.queue()
    expect(items.map(({ criterion }) => criterion)).toEqual(['fluency', 'fluency', 'meaning'])
    expect(progress).toMatchObject({ heldBack: 2 })
    expect((await expert.open(items[2].id)).screen.source).toContain('Source #3')

    const again = await expert.open(alone.screen.id)
    expect(again.sourceSeen).toBe(true)
    await expect(expert.decide(again, [2])).rejects.toMatchObject({ code: 'forbidden' })
    expect(await (await adjudicatorOf(study, 'Another')).decide(again, [2])).toEqual({ revision: 2 })
  })

  test('that a rater has seen keeps them from deciding its texts alone, and others from opening it by its address', async () => {
    const { study } = await ratedStudy({ criteria })
    const rater = await adjudicatorOf(study, 'zelda  QUILL')
    const { items, progress } = await rater.queue()
    expect(progress).toEqual({ decided: 0, open: 3, heldBack: 0, sourceSeen: 3 })
    expect((await overview(study)).adjudicators).toMatchObject([{ alsoRated: true }])
    await expect((await adjudicatorOf(study, 'Fresh')).open(items[0].id)).rejects.toThrow(/would show you an original/)
  })

  test('that an expert has seen keeps them from rating its texts alone in a later study', async () => {
    const { study } = await ratedStudy()
    await (await adjudicatorOf(study, 'Expert')).next()
    const later = await setUpStudy(study, 'blank', { criteria: [criteria[0]] })
    const rated = await (await later.rater('expert')).rateAll()
    expect(rated.map(numberOf).sort()).toEqual([0, 1, 2, 4])
  })
})

test('whoever has seen the others’ answers can neither rate that screen nor correct their own', async () => {
  const study = await setUpStudy(rows(2, 1), 'blank', { ratersPerItem: 2 })
  const [first, second] = [await study.rater(names[0]), await study.rater(names[1])]
  const screens = await first.rateAll(1)
  await second.rateAll(5)
  const { screen } = await (await adjudicatorOf(study, names[0])).next()
  const [seen, unseen] = numberOf(screens[0]) === numberOf(screen) ? screens : screens.toReversed()
  await expect(first.correct(seen, 5)).rejects.toThrow(/already has an answer/)
  await first.correct(unseen, 2)

  await (await adjudicatorOf(study, 'Expert')).open(screen.id)
  await excludeRater(study.actor, { ...second.key, reason: 'A test.' })
  expect((await (await study.rater('Expert')).rateAll()).map(numberOf)).toEqual([numberOf(unseen)])
})

describe('when a rater', () => {
  async function decided() {
    const { study, raters } = await ratedStudy()
    await close(study)
    const expert = await adjudicatorOf(study, 'Expert')
    const dispute = await expert.next()
    await expert.decide(dispute, [4], 'Zelda is too harsh.')
    return { study, raters, expert, again: () => expert.open(dispute.screen.id) }
  }

  test('is excluded, their disputes go, and a decision stands but is marked until it is saved again', async () => {
    const { study, raters, expert, again } = await decided()
    await excludeRater(study.actor, { ...raters[0].key, reason: 'A test.' })
    expect(await overview(study)).toMatchObject({
      counts: { adjudicated: 1, disputed: 0, agreed: 4 },
      ratingsChanged: 1,
    })
    await includeRater(study.actor, raters[0].key)
    expect(await overview(study)).toMatchObject({ counts: { adjudicated: 1, disputed: 2 }, ratingsChanged: 0 })
    await excludeRater(study.actor, { ...raters[0].key, reason: 'A test.' })
    expect((await expert.queue('changed')).total).toBe(1)
    expect(await expert.decide(await again(), [4], 'Zelda is too harsh.')).toEqual({ revision: 2 })
    expect((await expert.queue('changed')).total).toBe(0)
  })

  test('withdraws, their answer and their name are gone from the dispute', async () => {
    const { study, raters, again } = await decided()
    await deleteRater(study.actor, { ...raters[0].key, confirm: 'R1' })
    expect(await again()).toMatchObject({
      answers: [{ answer: [5], raters: 2 }],
      decisions: [{ reason: 'R1 is too harsh.' }],
      ratingsChanged: true,
    })
  })

  test('is erased, so are their name in reasons, and their name and link as an adjudicator', async () => {
    const { study, raters, again } = await decided()
    const same = await adjudicatorOf(study, names[0])
    await eraseRater(study.actor, { ...raters[0].key, confirm: 'R1' })
    expect(await again()).toMatchObject({ decisions: [{ reason: 'R1 is too harsh.' }], ratingsChanged: false })
    expect(JSON.stringify(await overview(study))).not.toContain('Zelda')
    await expect(same.queue()).rejects.toMatchObject({ code: 'unauthenticated' })
  })
})

describe('a link', () => {
  const refused = { code: 'unauthenticated' }

  test('can be withdrawn and made anew, and its owner’s name erased, while the decisions stand', async () => {
    const { study } = await ratedStudy()
    const expert = await adjudicatorOf(study, 'Una Thorne')
    expect((await adjudicatorOf(study, 'una thorne')).token).toBe(expert.token)
    const dispute = await expert.next()
    await expert.decide(dispute, [1], 'I, Una, say so.')
    const key = { ...study.key, adjudicatorId: expert.id }
    await withdrawAdjudicator(study.actor, key)
    await expect(expert.decide(dispute, [2])).rejects.toMatchObject(refused)
    const renewed = await adjudicatorOf(study, 'Una Thorne')
    expect((await renewed.open(dispute.screen.id)).decisions).toMatchObject([{ by: 'you' }])
    await expect(expert.queue()).rejects.toMatchObject(refused)

    await eraseAdjudicator(study.actor, key)
    await expect(renewed.queue()).rejects.toMatchObject(refused)
    expect((await overview(study)).adjudicators).toMatchObject([{ pseudonym: 'A1', name: null, decisions: 1 }])
    const left = [
      await listSettled(study.actor, study.key),
      await db().auditEntry.findMany({ where: { projectId: study.projectId } }),
    ]
    expect(JSON.stringify(left)).not.toMatch(/Una|Thorne/)
  })

  test('of a researcher is shown to nobody else, and ends with their role. Viewers get no link and no name', async () => {
    const { study } = await ratedStudy()
    const colleague = await member(study, 'researcher')
    const own = await adjudicatorOf(study, colleague)
    await adjudicatorOf(study, 'Expert')
    expect((await overview(study)).adjudicators.map(({ link }) => link !== null)).toEqual([false, true])
    await changeRole(study.actor, { projectId: study.projectId, userId: colleague.id, role: 'viewer' })
    await expect(own.queue()).rejects.toMatchObject(refused)
    const hidden = { name: null, link: null }
    expect((await getAdjudication(colleague, study.key)).adjudicators).toMatchObject([hidden, hidden])
    await expect(addAdjudicator(colleague, study.key)).rejects.toMatchObject({ code: 'forbidden' })
  })

  test('goes with its project, and so do the decisions', async () => {
    const { study } = await ratedStudy()
    const expert = await adjudicatorOf(study, 'Expert')
    await expert.decide(await expert.next(), [1])
    await deleteProject(study.actor, { projectId: study.projectId, confirm: 'Test' })
    await expect(nextDispute(expert.token, {})).rejects.toMatchObject(refused)
    expect(await db().adjudicator.count({ where: { id: expert.id } })).toBe(0)
    expect(await db().decision.count({ where: { adjudicatorId: expert.id } })).toBe(0)
  })
})

describe('settled items', () => {
  test('become practice with the reason as feedback, and checks, in a study that launches', async () => {
    const { study } = await ratedStudy({ criteria: [ask('quality', points)] })
    const expert = await adjudicatorOf(study, 'Expert')
    const dispute = await expert.next()
    await expert.decide(dispute, [2], 'A fact is lost, as Zelda saw.')
    const { id: draftId } = await copyStudy(study.actor, study.key)
    const reuse = (labelIds, as) => reuseLabels(study.actor, { ...study.key, labelIds, as, draftId })
    expect(await reuse([dispute.screen.id], 'practice')).toEqual({ added: 1, screens: 1 })
    expect(await reuse([dispute.screen.id], 'practice')).toEqual({ added: 0, screens: 1 })
    const { items } = await listSettled(study.actor, { ...study.key, show: 'unanimous' })
    expect(
      await reuse(
        items.map(({ id }) => id),
        'checks',
      ),
    ).toEqual({ added: 1, screens: 1 })
    await expect(reuse([(await expert.next()).screen.id], 'checks')).rejects.toThrow(/is not settled/)

    const draft = { ...study.key, studyId: draftId }
    expect((await getStudy(study.actor, draft)).design).toMatchObject({
      practice: [
        {
          source: dispute.screen.source,
          expect: [{ criterion: 'quality', min: 1, max: 3 }],
          feedback: 'quality: A fact is lost, as R1 saw.',
        },
      ],
      checks: [{ output: items[0].outputs[0], expect: [{ min: 2, max: 4 }] }],
      checkEvery: 10,
    })
    await launchStudy(study.actor, draft)
    await expect(reuse([dispute.screen.id], 'checks')).rejects.toThrow(/has been launched/)
  })

  test('share a screen with others about their text, and keep its neighbours', async () => {
    const criteria = [ask('one', points), ask('two', points), ask('better', { kind: 'comparison' })]
    const study = await setUpStudy(rows(1, 2), 'blank', { criteria, layout: 'side-by-side', ratersPerItem: 2 })
    await rateWith(study, names.slice(0, 2), ({ criteria, outputs }) =>
      outputs.map((output) => Object.fromEntries(criteria.map((name) => [name, output.includes('v1') ? 1 : 2]))),
    )
    const { items } = await listSettled(study.actor, { ...study.key, show: 'unanimous' })
    const { id: draftId } = await copyStudy(study.actor, study.key)
    const input = { ...study.key, labelIds: items.map(({ id }) => id), as: 'checks', draftId }
    expect(await reuseLabels(study.actor, input)).toEqual({ added: 5, screens: 3 })
    const { checks } = (await getStudy(study.actor, { ...study.key, studyId: draftId })).design
    expect(checks.map(({ others }) => others.length)).toEqual([1, 1, 1])
    expect(checks.find(({ expect: [{ place }] }) => place === 'best').output).toContain('v1')
  })

  test.each([
    [ask('other', points), /no criterion named “quality”/],
    [ask('quality', { ...points, max: 4 }), /asks Quality in another way/],
    [ask('quality', { ...points, showsSource: false }), /asks Quality in another way/],
  ])('are refused by a draft that asks something else: %#', async (criterion, message) => {
    const { study } = await ratedStudy()
    const { actor, projectId, datasetId, key } = study
    const { items } = await listSettled(actor, { ...key, show: 'unanimous' })
    const { id } = await createStudy(actor, {
      projectId,
      datasetId,
      protocol: 'blank',
      design: { criteria: [criterion] },
    })
    await expect(reuseLabels(actor, { ...key, labelIds: [items[0].id], as: 'checks', draftId: id })).rejects.toThrow(
      message,
    )
  })
})
