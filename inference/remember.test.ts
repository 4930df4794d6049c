import { expect, it } from 'vitest'
import { byText, remember } from './remember'

function counting(maxBytes: number) {
  const computed: string[] = []
  const lengths = remember({ key: byText, maxBytes }, async (texts: string[]) => {
    computed.push(...texts)
    return texts.map((text) => text.length || null)
  })
  return { computed, lengths }
}

it('computes a repeated item once, even if its result is null', async () => {
  const { computed, lengths } = counting(10_000)
  expect(await lengths(['a', '', 'a', 'bb'])).toEqual([1, null, 1, 2])
  expect(await lengths(['bb', '', 'ccc'])).toEqual([2, null, 3])
  expect(computed).toEqual(['a', '', 'bb', 'ccc'])
})

it('answers a call that is larger than its memory, and forgets the oldest', async () => {
  const { computed, lengths } = counting(450)
  expect(await lengths(['a', 'bb', 'ccc', 'a'])).toEqual([1, 2, 3, 1])
  await lengths(['ccc', 'a'])
  expect(computed).toEqual(['a', 'bb', 'ccc', 'a'])
})
