import { expect, it } from 'vitest'
import { markNewWords } from './mark-new-words'

it('marks runs of new words, whatever their case, and loses nothing', () => {
  expect(markNewWords('Nun bleibt die FÄHRE, leider.', 'Die Fähre ruht.')).toEqual([
    { text: 'Nun bleibt', fresh: true },
    { text: ' die FÄHRE, ', fresh: false },
    { text: 'leider', fresh: true },
    { text: '.', fresh: false },
  ])
})
