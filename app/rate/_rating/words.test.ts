import { expect, it } from 'vitest'
import { numberIn, pressOf } from './keyboard-layouts'
import { wordsOf } from './words'

it('English has its plurals and ordinals', () => {
  const t = wordsOf({ language: 'en' })
  expect([1, 2, 3, 4].map((rank) => t.place({ rank }))).toEqual(['1st', '2nd', '3rd', '4th'])
  expect([1, 1200].map((count) => t.unanswered({ count }))).toEqual([
    'One question is still open.',
    '1200 questions are still open.',
  ])
})

it('a translation has its own plural forms and digits, and the built-in words where it has none', () => {
  const unanswered = { two: 'بقي سؤالان.', few: 'بقيت {count} أسئلة.', other: 'بقي {count} سؤال.' }
  const t = wordsOf({ language: 'de', translation: { language: 'ar-EG', entries: { unanswered } } })
  expect([2, 3, 11].map((count) => t.unanswered({ count }))).toEqual(['بقي سؤالان.', 'بقيت ٣ أسئلة.', 'بقي ١١ سؤال.'])
  expect(t).toMatchObject({ lang: 'ar-EG', dir: 'rtl', submit: 'Absenden' })
})

it.each([
  ['۳', 'Digit3', '3'],
  ['९', 'Digit9', '9'],
  ['ש', 'KeyA', 'a'],
  ['لا', 'KeyB', 'b'],
  ['a', 'KeyQ', 'a'],
  ['é', 'Digit2', 'é'],
  ['Dead', 'KeyE', 'Dead'],
])('the key %s, at %s, counts as %s', (key, code, meant) => {
  expect(pressOf({ key, code, shiftKey: false, repeat: false }).key).toBe(meant)
})

it('numbers are read in any script', () => {
  expect(['٧٥٫٥', '۱۰۰', '-2,5', '-', ''].map(numberIn)).toEqual([75.5, 100, -2.5, undefined, undefined])
})
