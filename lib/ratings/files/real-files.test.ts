import { describe, expect, it } from 'vitest'
import { analyze } from '../../analysis/analyze'
import { upload } from '../../formats/testing/uploads'
import { workbookOf } from '../../formats/testing/workbooks'
import { analysisOptions } from '../analysis-options'
import { describeRatings } from './describe-ratings'
import { readRatings } from './read-ratings'
import { holdsSeveral, isDate, scoreIn } from './score-cell'
import { parseTypedOptions, type TypedOptions } from './typed-options'

const fixture = (name, options: TypedOptions = {}) =>
  readRatings(`${import.meta.dirname}/fixtures/${name}`, parseTypedOptions(options))
const evaluationOf = (content, options: TypedOptions = {}) =>
  readRatings(upload('f', Array.isArray(content) ? content.join('\n') : content), parseTypedOptions(options))

/** Each rating as "item system rater criterion answer", and the notes as one text. */
async function read(content, options?: TypedOptions) {
  const evaluation = await evaluationOf(content, options)
  const { ratings, units, raters, criteria, about } = evaluation
  const rows = Array.from(ratings.score, (score, row) => {
    const { item, systems } = units[ratings.unit[row]]
    const answer = ratings.detail?.[row]?.labels ?? ratings.detail?.[row]?.text ?? score
    return [item, systems, raters[ratings.rater[row]].name, criteria[ratings.criterion[row]].name, answer].join(' ')
  })
  return { ...evaluation, rows: rows.sort(), notes: about.notes.join('\n') }
}
const advice = (content, options?: TypedOptions) =>
  evaluationOf(content, options).then(
    () => 'not refused',
    (error) => error.commandMessage,
  )

describe('files as other tools write them', () => {
  const positions = { rater: '#1', system: '#2', item: '#3', score: '#7' }
  it.each<[string, TypedOptions, string, number[], number?]>([
    ['mturk-input-label.csv', {}, 'similarity', [3.8333], -0.1364],
    ['row-id-as-item.csv', {}, 'score', [3], 0.902],
    ['label-studio-null.json', {}, 'fluency', [3.1667], 0.7304],
    ['label-studio-mixed.json', {}, 'fluency', [3], 0.7],
    ['mturk-task-answers.csv', {}, 'fluency', [3.5]],
    ['mturk-task-answers.csv', {}, 'meaning', [3]],
    [
      'answers-as-words.csv',
      { labels: ['different meaning,partly the same,same meaning'] },
      'closeness',
      [1.8333],
      0.7778,
    ],
    ['qualtrics.csv', { rows: 'raters' }, 'score', [3.1667], 0.7096],
    ['qualtrics.csv', { rows: 'raters', pattern: '{item}_{system}' }, 'score', [2.1667, 4.1667], 0.7096],
    ['no-header.csv', { noHeader: true, columns: positions }, 'score', [84, 47.5]],
    ['half-points.csv', {}, 'score', [3.4167]],
    ['missing-code.csv', { missing: ['99'] }, 'score', [3], 0.902],
    ['column-per-system.csv', { systems: ['t5', 'bart'] }, 'score', [2, 4]],
    ['r-write-table.txt', {}, 'score', [3], 0.7],
  ])('%s with %j', async (name, options, criterion, means, alpha) => {
    const report = analyze(await fixture(name, options), analysisOptions.parse({ resamples: 0 }))
    const result = report.criteria.find((each) => each.criterion === criterion)
    const systems = result.systems.toSorted((a, b) => a.system.localeCompare(b.system))
    expect(systems.map(({ mean }) => mean)).toEqual(means.map((mean) => expect.closeTo(mean, 3)))
    if (alpha) expect(result.agreement['alpha-ordinal'].value).toBeCloseTo(alpha, 3)
  })

  it.each([
    ['dates-as-scores.csv', /line 2: the score "5-Mar" is a date/, /--/],
    ['answers-as-words.csv', /--labels .* --kind "closeness=category"/, /--missing/],
    ['qualtrics.csv', /add --rows raters --pattern "{item}_{system}"/, /--criteria/],
    ['no-header.csv', /--no-header/, /--rows/],
    ['column-per-system.csv', /--systems t5,bart/, /--criteria/],
  ])('%s is refused with the remedies that fit', async (name, fitting, unfitting) => {
    const { commandMessage, message } = await fixture(name).catch((error) => error)
    expect(commandMessage).toMatch(fitting)
    expect(commandMessage).not.toMatch(unfitting)
    expect(message).not.toContain(' --')
  })

  it('says how a file was read', async () => {
    const account = []
    const evaluation = await fixture('mturk-input-label.csv', { onRead: (text) => account.push(text) })
    expect([...account, ...describeRatings(evaluation)]).toEqual([
      'Read as CSV with commas, from MTurk. The rater is in "WorkerId" and the item in "Input.id". The ratings are in 1 column ("Answer.similarity"), one for each criterion. Left out: "HITId", "AssignmentId" and "AssignmentStatus".',
      'Found 6 ratings of 3 texts by 2 raters.',
      'They answer "similarity" from 2 to 5.',
      'Kept with them: the extra column "Input.label".',
    ])
    expect(evaluation.about.notes).toEqual([])
  })
})

describe('a score’s cell', () => {
  it.each([
    '4',
    '4. Good',
    '4 - Good, mostly',
    '4) Good',
    '4 (Good)',
    'Good (4)',
    '4 stars',
    '4 = Maybe',
    '4: at most 2 errors',
  ])('%s is 4', (cell) => expect(scoreIn(cell)).toBe(4))
  it.each(['5-Mar', '05-Mar-24', 'Mar-05', '5. Mrz', '5 May', '2025-03-05', '3/5/2025', '05.03.2025'])(
    '%s is a date',
    (cell) => expect([isDate(cell), scoreIn(cell)]).toEqual([true, NaN]),
  )
  it.each([
    '4;5',
    '4, 5',
    '4|5',
    '4 or 5',
    '3-4',
    '4 - Good, 5 - Excellent',
    '4. Good;5. Great',
    '4 Good, 5 Great',
    '["4","5"]',
  ])('%s is two choices', (cell) => expect([holdsSeveral(cell), scoreIn(cell)]).toEqual([true, NaN]))

  it('takes "4,5" for a decimal only where the file shows that it is one', async () => {
    expect(await advice(['item,rater,score', '1,a,"4,5"', '1,b,3'])).toMatch(
      /line 2: .* 4.5 or the two choices 4 and 5/,
    )
    for (const lines of [
      ['item;rater;score', '1;a;4,5'],
      ['item,rater,score', '1,a,"4,5"', '2,a,"2,0"'],
    ])
      expect((await read(lines)).rows[0]).toBe('1 system a score 4.5')
  })

  it('reads labels in any case, from the scale’s lowest point, and beside criteria in numbers', async () => {
    const lines = ['item,rater,errors,fluency', '1,a,None,80', '2,a," a few, small",70']
    const { rows, criteria } = await read(lines, {
      criteria: ['errors', 'fluency'],
      labels: ['none|a few, small|many'],
      scale: ['errors=0..2'],
    })
    expect(rows).toEqual([
      '1 system a errors 0',
      '1 system a fluency 80',
      '2 system a errors 1',
      '2 system a fluency 70',
    ])
    expect(criteria[0]).toMatchObject({ min: 0, max: 2, labels: { 2: 'many' } })
    expect(await advice(['item,rater,score', '1,a,so-so'], { labels: ['bad,good'] })).toContain('none of the labels')
    expect(await advice(['item,rater,score', '1,a,bad'], { labels: ['bad,good'], scale: ['1..5'] })).toContain(
      '2 labels',
    )
  })

  it('leaves out codes for missing ratings, and points at one that was not declared', async () => {
    const lines = ['item,rater,score', '1,a,4', '1,b,-99.0', '1,c,Skip']
    expect((await read(lines, { missing: ['-99', 'skip'] })).rows).toEqual(['1 system a score 4'])
    expect((await read(lines.slice(0, 3))).notes).toContain('The score -99')
    expect(await advice(lines.slice(0, 3), { scale: ['1..5'] })).toContain('--missing -99')
  })
})

describe('a name does not win against a likelier column', () => {
  it('asks about a label on which raters never differ', async () => {
    const lines = ['item,rater,label,closeness', '1,a,1,5', '1,b,1,3', '2,a,0,2', '2,b,0,2']
    expect(await advice(lines)).toMatch(/never differ on "label", but do on "closeness".*--column score=closeness/)
    expect((await read(lines, { columns: { score: 'label' } })).rows).toHaveLength(4)
    expect((await read(lines.with(0, 'item,rater,label,seconds'))).notes).not.toContain('could')
  })

  it('names a column that raters share, where the item differs in every row', async () => {
    expect((await read(['id,sentence_pair_id,rater,score', '1,7,a,1', '2,7,b,2'])).notes).toContain(
      '"sentence_pair_id"',
    )
    expect((await read(['id,batch_id,rater,score', '1,7,a,1', '2,7,a,2'])).notes).toBe('')
  })

  it('takes no uploaded column of MTurk for an answer, a rater or a criterion', async () => {
    const { rows, notes } = await read([
      'HITId,WorkerId,Input.score,Input.rater,Input.question,Answer.rating,Answer.comment',
      'H1,W1,0.9,x,Who came first?,4,Odd.',
      'H2,W1,0.1,x,Where is it?,2,',
    ])
    expect(rows).toEqual(['H1 system W1 score 4', 'H2 system W1 score 2'])
    expect(notes).toContain('"Answer.comment"')
  })

  it('reads MTurk’s buttons in words as a category beside its scales', async () => {
    const form = '"[{""paraphrase"":4,""problem"":{""none"":false,""odd"":true}}]"'
    const { rows, units } = await read(['HITId,WorkerId,Title,Answer.taskAnswers', `H1,W1,Rate,${form}`])
    expect(rows).toEqual(['H1 system W1 paraphrase 4', 'H1 system W1 problem odd'])
    expect(units).toEqual([{ item: 'H1', systems: ['system'] }])
  })

  it('tells answers from data in Label Studio’s CSV', async () => {
    const { rows } = await read([
      'id,annotator,annotation_id,label,fluency',
      '1,7,1,1,"[{""rating"": 4}]"',
      '1,8,2,1,"[{""rating"": null}]"',
    ])
    expect(rows).toEqual(['1 system 7 fluency 4'])
  })

  it('speaks up about a record without its criterion, look-alike systems and a failed formula', async () => {
    const record = { item: 1, rater: 'a', score: 1 }
    expect(await advice([record, { ...record, criterion: 'x' }].map((each) => JSON.stringify(each)))).toContain(
      'line 1: the record has no criterion',
    )
    const { notes } = await read(['item,system,rater,score', '#DIV/0!,bart,a,1', '2,BART,a,2'])
    expect(notes).toMatch(/line 2: the item is "#DIV\/0!".*systems "bart" and "BART"/s)
  })
})

describe('layouts', () => {
  it('reads Google Forms, whose questions may all be worded alike', async () => {
    const { rows, notes } = await read(
      [
        'Timestamp,Your age,How fluent?,How fluent?,Anything else?',
        '3/1/2025 10:00:00,31,4,2,No.',
        '3/1/2025 11:00:00,45,5,,',
      ],
      { rows: 'raters' },
    )
    expect(rows).toEqual([
      'How fluent? (column 3) system row 2 score 4',
      'How fluent? (column 3) system row 3 score 5',
      'How fluent? (column 4) system row 2 score 2',
    ])
    expect(notes).toContain('not read as ratings: "Your age", "Anything else?"')
  })

  it('reads Qualtrics’ workbook without its previews, timings and questions about the rater', async () => {
    const rows = [
      [
        'StartDate',
        'Status',
        'Duration (in seconds)',
        'ResponseId',
        'Q1_Page Submit',
        'Q2_1',
        's1_t5_large',
        's1_bart',
      ],
      [
        'Start Date',
        'Response Type',
        'Duration (in seconds)',
        'Response ID',
        'Timing',
        'What is your gender?',
        'Rating',
        'Rating',
      ],
      ['2025-03-01', 'Survey Preview', '9', 'R_0', '3.2', '1', '1', '1'],
      ['2025-03-01', 'IP Address', '80', 'R_1', '4.1', '2', '5 - Good', '2'],
    ]
    const survey = await read(workbookOf([{ name: 'Sheet0', rows }]), { rows: 'raters', pattern: '{item}_{system}' })
    expect(survey.rows).toEqual(['s1 bart R_1 score 2', 's1 t5_large R_1 score 5'])
    expect(survey.notes).toContain('previews, tests or spam were left out (1)')
  })

  it('splits headers that name two things', async () => {
    const lines = ['item,rater,t5_fluency,bart_fluency', '1,a,4,2']
    for (const options of [{ pattern: '{system}_{criterion}' }, { systems: ['t5', 'bart'], criteria: ['fluency'] }])
      expect((await read(lines, options)).rows).toEqual(['1 bart a fluency 2', '1 t5 a fluency 4'])
    expect(await advice(lines)).toContain('--pattern "{system}_{criterion}"')
    expect(await advice(lines, { pattern: '{model}' })).toContain('is not a pattern')
  })

  it('names both readings where the headers do not say what they are', async () => {
    expect(await advice(['item,rater,x,y', '1,a,4,2'])).toMatch(/--criteria x,y.*--systems x,y/)
    expect(await advice(['item,r1,r2', '1,4,2'])).toContain('--raters r1,r2')
    expect(await advice(['item,score', '1,4'])).not.toContain('--raters')
  })

  it.each([
    [['t5', 'bart'], true, ['1 bart a score 2', '1 t5 a score 1']],
    [['Fluency', 'Meaning'], true, ['1 system a Fluency 1', '1 system a Meaning 2']],
    [['Ann', 'Bob'], false, ['1 system Ann score 1', '1 system Bob score 2']],
  ])('reads the sheets %j', async (names, hasRater, expected) => {
    const width = hasRater ? 3 : 2
    const rows = (at) =>
      [
        ['item', 'score', 'rater'],
        ['1', String(at + 1), 'a'],
      ].map((row) => row.slice(0, width))
    const book = await read(workbookOf(names.map((name, at) => ({ name, rows: rows(at) }))))
    expect(book.rows).toEqual(expected)
    expect(book.notes).toContain('each sheet was taken for one')
    expect(book.notes).not.toContain('Ann')
  })
})

describe('Label Studio’s controls', () => {
  const tasks = (data, ...results) =>
    JSON.stringify([{ id: 1, data, annotations: results.map((result, at) => ({ completed_by: at + 1, result })) }])
  const control = (from_name, type, value, more = {}) => ({ from_name, type, value, ...more })

  it('gives each control its kind, whatever the data holds', async () => {
    const { rows, criteria } = await read(
      tasks({ output: 'Text.', Score: 0.3, label: 1 }, [
        control('grade', 'choices', { choices: ['4 - Good'] }),
        control('problem', 'choices', { choices: ['Odd', 'Long'] }),
        control('remark', 'textarea', { text: ['Fine.'] }),
        control('stars', 'rating', { rating: null }),
      ]),
    )
    expect(rows).toEqual(['1 system 1 grade 4', '1 system 1 problem Long,Odd', '1 system 1 remark Fine.'])
    expect(criteria.map(({ kind }) => kind)).toEqual(['scale', 'category', 'text'])
  })

  it.each([
    ['code points', 2],
    ['UTF-16 units', 3],
  ])('reads spans counted in %s, and an annotation without any as free of errors', async (_, start) => {
    const place = { start, end: start + 2, text: 'go' }
    const marks = [
      control('errors', 'labels', { ...place, labels: ['Grammar'] }, { id: 'r', to_name: 'text' }),
      control('severity', 'choices', { ...place, choices: ['Major'] }, { id: 'r' }),
    ]
    const { rows, ratings, units } = await read(tasks({ text: '🙂 go on' }, marks, []))
    expect(rows).toEqual(['1 system 1 errors 5', '1 system 2 errors 0'])
    expect(ratings.detail[0].spans).toEqual([
      { side: 'output', start: 2, end: 4, category: 'Grammar', severity: 'major', weight: 5 },
    ])
    expect(units[0].output).toBe('🙂 go on')
  })

  it('reads pairwise choices and rankings as comparisons', async () => {
    const data = { model_a: 'x', model_b: 'y', text1: 'One way.', text2: 'Another way.', winner: 'a' }
    const pair = await read(tasks(data, [control('better', 'pairwise', { selected: 'right' })]))
    expect(pair.rows).toEqual(['1 x 1 better 2', '1 y 1 better 1'])
    expect(pair.units.map(({ output }) => output)).toEqual(['One way.', 'Another way.'])

    const items = ['x', 'y', 'z'].map((id) => ({ id, body: `By ${id}.` }))
    const ranking = await read(tasks({ items }, [control('order', 'ranker', { ranker: { order: ['z', 'x', 'y'] } })]))
    expect(ranking.rows).toEqual(['1 x 1 order 2', '1 y 1 order 3', '1 z 1 order 1'])
    expect(ranking.criteria).toMatchObject([{ kind: 'comparison', form: 'ranking' }])
  })
})
