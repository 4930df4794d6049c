import { expect, test } from 'vitest'
import type { Models } from '../../models/models'
import { prepareMetric } from '../prepare-metric'

async function score(name, lang, source, output) {
  const { signature, scoreChunk } = await prepareMetric({ name }, { lang, models: {} as Models })
  return { signature, ...(await scoreChunk([{ source, output }]))[0] }
}

// The values are sacreBLEU 2.6.0's, with effective order.
test.each([
  [
    'zh-TW',
    'zh',
    '图书馆在2019年开放，有3.5万本书（“新馆”）。',
    '图书馆于2019年开放，藏书3.5万册（“新馆”）。',
    54.460742,
  ],
  ['ja', 'char', '図書館は朝9時に開きます。', '図書館は午前9時に開館します。', 40.484119],
  ['th', 'char', 'ห้องสมุดเปิดตอนเช้า', 'ห้องสมุดเปิดในตอนเช้า', 81.374894],
])('BLEU in %s takes the %s tokens', async (lang, tokens, source, output, value) => {
  expect(await score('self-bleu', lang, source, output)).toMatchObject({
    signature: expect.stringContaining(`tok:${tokens}`),
    value: expect.closeTo(value, 5),
  })
})

test.each([
  ['self-wer', 100 / 6],
  ['self-ter', 100 / 6],
  ['rouge-1', 4 / 5],
])('%s counts characters, but a number as one', async (name, value) => {
  expect(await score(name, 'zh', '他在2019年来。', '他于2019年来。')).toMatchObject({
    signature: expect.stringContaining('seg:char'),
    value: expect.closeTo(value, 9),
  })
})

test('a Thai letter keeps its marks', async () => {
  expect((await score('self-wer', 'th', 'ห้อง', 'หอง')).counts).toEqual([1, 3])
})

test('a script that does not fit the language gets a note, and a quoted word does not', async () => {
  expect((await score('self-bleu', 'en', '今天下雨。', '今天有雨。')).note).toContain('does not fit the language "en"')
  expect((await score('self-chrf', 'en', '今天下雨。', '今天有雨。')).note).toBeUndefined()
  expect((await score('self-bleu', 'en', 'The word 雨 means rain.', 'Rain is 雨.')).note).toBeUndefined()
})
