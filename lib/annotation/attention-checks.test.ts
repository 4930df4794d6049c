import { expect, test } from 'vitest'
import { useTestDatabase } from '@/scripts/dev/testing/database'
import { mayJustifyRejection } from '../studies/attention-checks'
import { designSchema } from '../studies/design'
import { listRaters } from './list-raters'
import { submitScreen } from './submit-screen'
import { rows, setUpStudy } from './testing/set-up-study'

useTestDatabase()

const asked = { name: 'q', label: 'Q', question: 'How is it?' }
const points = (max) => ({
  ...asked,
  min: 1,
  max,
  labels: Object.fromEntries(Array.from({ length: max }, (_, at) => [at + 1, `point ${at + 1}`])),
})
const numberIn = (question) => /\d+/.exec(question)[0]
const quoted = (question) => /“(.*)”/.exec(question)[1]
const rankOf = (question, output) => (/version ([A-Z])/.exec(question)[1] === 'ABC'[output] ? 1 : 2)

// Each answer is made from the question's words alone, as a rater who reads it would. The last is that of one who does not.
const kinds = {
  buttons: [points(5), (question) => Number(numberIn(question)), () => 5],
  slider: [
    { ...asked, min: 0, max: 100, labels: { 0: 'Bad', 100: 'Good' } },
    (question) => numberIn(question) - 2,
    () => 80,
  ],
  category: [
    { ...asked, kind: 'category', choices: [{ label: 'yes' }, { label: 'no' }], checkLabel: 'no' },
    (question) => [quoted(question)],
    () => ['yes'],
  ],
  comparison: [
    { ...asked, kind: 'comparison', ties: true },
    (question, _, output) => rankOf(question, output),
    () => 1,
  ],
  spans: [
    { ...asked, kind: 'spans' },
    (question, text) => [
      { start: text.indexOf(quoted(question)), end: text.indexOf(quoted(question)) + 1, severity: 'minor' },
    ],
    () => [],
  ],
  'free text': [{ ...asked, kind: 'text' }, numberIn, () => 'Fine.'],
  correction: [
    { ...asked, kind: 'text', correction: true },
    (question, text) => `${text} ${numberIn(question)}`,
    (text) => text,
  ],
}

test.each(Object.keys(kinds))(
  'an instruction check on %s is passed by reading it, and failed otherwise',
  async (kind) => {
    const [criterion, follow, ignore] = kinds[kind]
    const design = {
      criteria: [criterion],
      sample: { size: 4 },
      quota: 4,
      checkEvery: 2,
      automaticChecks: false,
      instructionChecks: true,
    }
    const study = await setUpStudy(rows(10, 2), 'blank', design)
    for (const name of ['reader', 'careless', 'skipper']) {
      const rater = await study.rater(name)
      for (let step = await rater.next(); step.state === 'screen';) {
        const { id, outputs, questions } = step.screen
        const answers = outputs.map((text, at) => ({
          q: questions && name === 'reader' ? follow(questions[at].q, text, at) : ignore(text),
        }))
        const given = questions && name === 'skipper' ? { skipReason: 'No' } : { answers }
        step = (await submitScreen(rater.token, { screenId: id, key: 'k', ...given })).next
      }
    }
    const [reader, careless, skipper] = (await listRaters(study.actor, study.key)).items
    expect(reader).toMatchObject({ attentionChecks: 2, failedAttentionChecks: 0, concerns: [] })
    expect(careless).toMatchObject({ failedAttentionChecks: 2, concerns: ['failed-checks', 'inattentive'] })
    expect(skipper.failedChecks).toBe(skipper.skipped)
    expect(skipper.concerns).toEqual(['failed-checks', 'inattentive'])
  },
)

test('a rater’s first two checks are instructions, in their language, on one question of the screen', async () => {
  const design = { language: 'de', sample: { size: 12 }, quota: 12, checkEvery: 2, instructionChecks: true }
  const study = await setUpStudy(rows(60, 1), 'sentence', design)
  const seen = await (await study.rater('a')).rateAll()
  const [first, second] = [seen.slice(0, 2), seen.slice(2, 4)].map((some) => some.find(({ questions }) => questions))
  for (const { questions } of [first, second])
    expect(Object.values(questions[0])).toEqual([expect.stringContaining('Aufmerksamkeitstest')])
})

test('a nonsense item accepts a whole side of the scale, and justifies a rejection only without a middle point', () => {
  const withItem = (criterion, max) =>
    designSchema.safeParse({
      ...{ name: 'n', title: 't', criteria: [criterion], checkEvery: 5 },
      checks: [
        {
          style: 'nonsense',
          question: 'I wrote this in 1700.',
          source: 'S',
          output: 'O',
          expect: [{ criterion: 'q', min: 1, max }],
        },
      ],
    })
  const rejects = ({ data }) => mayJustifyRejection(data, data.checks[0])
  expect(rejects(withItem(points(4), 2))).toBe(true)
  expect(rejects(withItem(points(5), 3))).toBe(false)
  expect(withItem(points(5), 2).error.message).toContain('up to its middle')
  expect(withItem(kinds.slider[0], 50).error.message).toContain('needs a scale of buttons')
})
