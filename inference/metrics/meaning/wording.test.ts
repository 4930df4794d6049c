import { expect, it } from 'vitest'
import { checkWording } from './wording'

it.each([
  ['en', 'Milan beat Torino on Sunday.', 'Torino beat Milan on Sunday.', '“Milan” and “Torino” have changed places.'],
  ['en', 'The dog chased the cat.', 'The cat pursued the dog.', '“dog” and “cat” have changed places.'],
  ['en', 'It opened in 1990 and shut in 2004.', 'It opened in 2004 and shut in 1990.', 'have changed places'],
  ['de', 'Der Hund biss den Mann.', 'Der Mann biss den Hund.', '“Hund” and “Mann” have changed places.'],
  [
    'en',
    'The plant is safe, officials said.',
    'The plant is safe.',
    'Only the source gives it as someone’s word (“said”).',
  ],
  ['en', 'He took the money.', 'He allegedly took the money.', 'Only the output gives it as someone’s word'],
  ['de-AT', 'Laut Polizei brannte das Haus.', 'Das Haus brannte.', 'Only the source gives it as someone’s word'],
  [
    'en',
    'They hired 20 people in Leeds.',
    'They hired twenty people in York.',
    'Only in the source: “Leeds”. Only in the output: “York”.',
  ],
])('finds what changed in %s: %s', (lang, source, output, note) => {
  expect(checkWording({ source, output }, lang).notes.join(' ')).toContain(note)
})

it.each([
  ['en', 'Milan beat Torino.', 'Torino was beaten by Milan.'],
  ['en', 'We met Ada and Bob.', 'We met Bob and Ada.'],
  ['en', 'In winter, the lake freezes.', 'The lake freezes in winter.'],
  ['en', 'Officials said the plant works.', 'The plant works, said officials.'],
  ['en', 'Officials said the plant is safe.', 'The plant is safe, officials explained.'],
  ['de', 'Der Hund biss den Mann.', 'Den Mann biss der Hund.'],
  ['de', 'Gestern kam Peter.', 'Peter kam gestern.'],
  ['fr', 'Paul aime Marie.', 'Marie est aimée de Paul.'],
])('finds nothing where only the order or the words differ in %s: %s', (lang, source, output) => {
  expect(checkWording({ source, output }, lang)).toEqual({
    factsLost: 0,
    swapped: false,
    attributionLost: false,
    notes: [],
  })
})
