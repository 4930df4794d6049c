import { expect, test } from 'vitest'
import { openTable } from './read-table'
import { collect, upload } from './testing/uploads'

const roles = {
  item: { names: ['id'] },
  rater: { names: ['worker id', 'annotator'] },
  criterion: {},
  score: { names: ['fluency'] },
}

async function read(name: string, content: string) {
  const warnings: string[] = []
  const table = await openTable(upload(name, content), roles, { onWarning: (warning) => warnings.push(warning) })
  return { rows: (await collect(table.rows)).map(({ values }) => values), warnings }
}

test('Label Studio’s JSON gives a row per rating, without skipped tasks', async () => {
  const result = [
    { from_name: 'fluency', type: 'rating', value: { rating: 4 } },
    { from_name: 'meaning', type: 'choices', value: { choices: ['2'] } },
    { from_name: 'comment', type: 'textarea', value: { text: ['Odd.'] } },
  ]
  const annotations = [
    { completed_by: 7, result },
    { completed_by: { id: 8, email: 'b@example.org' }, result: result.slice(0, 1) },
    { completed_by: 9, was_cancelled: true, result },
  ]
  const tasks = [
    { id: 101, data: { item: 'x' }, annotations },
    { id: 102, data: { item: 'y' }, annotations: [] },
  ]
  expect((await read('project.json', JSON.stringify(tasks))).rows).toEqual([
    { item: 'x', rater: '7', criterion: 'fluency', score: '4' },
    { item: 'x', rater: '7', criterion: 'meaning', score: '2' },
    { item: 'x', rater: '7', criterion: 'comment', score: 'Odd.' },
    { item: 'x', rater: 'b@example.org', criterion: 'fluency', score: '4' },
  ])
})

test('Label Studio’s CSV and JSON-MIN wrap a star rating in JSON', async () => {
  const expected = [{ item: '101', rater: '7', score: '4' }]
  expect((await read('a.csv', 'annotation_id,annotator,fluency,id\n1,7,"[{""rating"": 4}]",101')).rows).toEqual(
    expected,
  )
  expect((await read('a.json', '[{"annotation_id":1,"annotator":7,"fluency":[{"rating":4}],"id":101}]')).rows).toEqual(
    expected,
  )
})

test('MTurk’s results: prefixes, short rows, radio buttons as columns, and rejected work', async () => {
  const { rows, warnings } = await read(
    'Batch_results.csv',
    [
      'AssignmentId,WorkerId,AssignmentStatus,Input.id,Answer.fluency.1,Answer.fluency.2,Approve,Reject',
      'a,W1,Approved,5,false,true',
      'b,W2,Rejected,5,true,false',
      'c,W3,Submitted,5,false,false',
    ].join('\n'),
  )
  expect(rows).toEqual([
    { item: '5', rater: 'W1', score: '2' },
    { item: '5', rater: 'W3', score: '' },
  ])
  expect(warnings).toEqual(['Batch_results.csv: assignments marked Rejected were left out (1).'])
})

test('MTurk’s results with the whole form in one cell', async () => {
  const content = [
    'WorkerId,Input.id,Answer.taskAnswers',
    'W1,5,"[{""fluency"":{""1"":false,""2"":true},""comment"":""Odd.""}]"',
    'W2,5,"[{""fluency"":{""1"":true,""2"":false}}]"',
  ].join('\n')
  expect((await read('a.csv', content)).rows.map(({ score }) => score)).toEqual(['2', '1'])
  await expect(read('a.csv', `${content}\nW3,5,[{`)).rejects.toThrow('line 4: Answer.taskAnswers')
})
