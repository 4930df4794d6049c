import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { ParaPanelError } from '@/core/error'
import type { Entity, Models } from '../../models/models'
import { marksIn } from '../marks'
import { scorePairs } from '../score-pairs'

/** Scores two texts in which names are given as [Jane Doe], so that the rules are tested apart from any model. */
async function score(name: string, lang: string, ...marked: string[]) {
  const names = new Map<string, Entity[]>()
  const [source, output] = marked.map((text) => {
    const plain = text.replace(/[[\]]/g, '')
    const found = [...text.matchAll(/\[(.*?)]/g)].map(({ 1: words, index }, at) => {
      return { start: index - 2 * at, end: index - 2 * at + words.length, type: 'PER', probability: 1 }
    })
    names.set(plain, found)
    return plain
  })
  const models: Partial<Models> = {
    async identify(id) {
      if (!id.startsWith('dslim/')) throw new ParaPanelError('unavailable', 'The hub refuses it.')
      return { id, revision: 'abc', type: 'bert', languages: ['en'] }
    },
    entityTagger: async () => ({ entities: async (texts) => texts.map((text) => names.get(text)!) }),
  }
  const { pairs, signatures } = await scorePairs([{ source, output }], [{ name }], { lang, models: models as Models })
  const differing = marksIn(pairs[0].details ?? {}).map(({ text }) => text)
  return { value: pairs[0].scores[name], note: pairs[0].notes[name], differing, signature: signatures[name] }
}

describe('fcs-fuzzy', () => {
  it.each([
    ['de', 'Es kostet zwei Millionen Euro.', 'Der Preis liegt bei 2 Mio. €.'],
    ['de', 'Es sind 1.250,50 Tonnen und 3,5 Prozent.', 'Es sind 1,250.50 Tonnen und 3.5 %.'],
    ['de', 'Es kamen zweihundertdreiundvierzig Gäste.', 'Man zählte 243 Gäste.'],
    ['de', 'Es fehlen anderthalb Milliarden.', 'Es fehlen 1500 Millionen.'],
    ['de', 'Eine halbe Million Bäume brannte.', 'Es brannten 500 000 Bäume.'],
    ['de', 'Das dreijährige Kind schlief.', 'Das 3 Jahre alte Kind schlief.'],
    ['de', 'Sie kam am Sonnabendmorgen.', 'Sie kam am Samstag früh.'],
    ['de', 'Es beginnt am 3.5.2021 um 15.30 Uhr.', 'Beginn ist am dritten Mai 2021 um 15:30.'],
    ['de', 'Achtung, es gibt Zweifel an der Einheit.', 'Vorsicht, der Bund ist umstritten.'],
    ['de', 'Die Ursache ist nicht bekannt.', 'Die Ursache ist unklar.'],
    ['de', 'Der Chef von [Siemens] lobt [Österreich].', 'Der Siemenschef lobt die österreichische Seite.'],
    ['en', 'It cost $2.5m.', 'It cost two and a half million dollars.'],
    ['en', 'One hundred and twenty-one thousand came.', 'Some 121,000 came.'],
    ['en', 'It needs 3 to 5 million tons.', 'It needs between 3 million and 5 million tonnes.'],
    ['en', 'We walked 10 miles in two weeks.', 'We walked 16 km in 14 days.'],
    ['en', 'It opens on Sept. 3rd at 4:30 p.m.', 'It opens at 16:30 on the third of September.'],
    ['en', 'It fell .5% in half an hour at noon.', 'It fell 0.5% in 30 minutes at 12 pm.'],
    ['en', 'Both sisters waited a year.', 'The two sisters waited 12 months.'],
    ['en', '[John Doe] may march.', 'Mr. [Doe] might walk.'],
    [
      'en',
      'The [World Health Organization] praised [China] and the [U.S.]',
      'The [WHO] praised [Chinese] and [American] work.',
    ],
    ['en', 'She didn’t win, and not only once.', 'She failed to win, repeatedly.'],
  ])('%s finds nothing between "%s" and "%s"', async (lang, source, output) => {
    expect(await score('fcs-fuzzy', lang, source, output)).toMatchObject({ value: 1, differing: [] })
  })

  it.each([
    ['de', 'Es regnete am Dienstagmittag.', 'Es regnete am Freitagmittag.', ['Dienstagmittag', 'Freitagmittag']],
    ['de', 'Es kamen tausende Gäste.', 'Es kamen zwei Millionen Gäste.', ['tausende', 'zwei Millionen']],
    ['de', 'Es sind 1.500 Stück.', 'Es sind 1,5 Stück.', ['1.500', '1,5']],
    ['de', 'Es war ein Maiabend in Mainz.', 'Es war ein Juniabend.', ['Maiabend', 'Juniabend']],
    ['de', 'Er hat ein Auto.', 'Er hat kein Auto.', ['kein']],
    ['en', 'It is 5 km away.', 'It is 5 miles away.', ['5 km', '5 miles']],
    ['en', 'It cost $5 million.', 'It cost €5 million.', ['$5 million', '€5 million']],
    ['en', 'It was -5 outside.', 'It was 5 outside.', ['5', '5']],
    ['en', 'Come at 9 am.', 'Come at 9 pm.', ['9 am', '9 pm']],
    ['en', 'It shut in May.', 'It shut in June.', ['May', 'June']],
    ['en', '[John Doe] left.', '[Jane Doe] left.', ['John Doe', 'Jane Doe']],
    ['en', 'She flew to [Austria].', 'She flew to [Australia].', ['Austria', 'Australia']],
    ['en', 'The deal is legal.', 'The deal is illegal.', ['illegal']],
    ['en', 'He did not call, but wrote.', 'He did not call, and never wrote.', ['never']],
  ])('%s names what differs between "%s" and "%s"', async (lang, source, output, differing) => {
    const result = await score('fcs-fuzzy', lang, source, output)
    expect(result.differing).toEqual(differing)
    expect(result.value).toBeLessThan(1)
    for (const text of differing) expect(result.note).toContain(text)
  })

  it('finds nothing between any text and itself', async () => {
    const pieces = [
      '3',
      '1.000',
      '2:1',
      '4,5',
      '-',
      '$',
      '%',
      'm',
      'Mio.',
      'a',
      'half',
      'und',
      'million',
      'May',
      'G',
      'nicht',
    ]
    const text = fc.array(fc.constantFrom(...pieces, 'Uhr', 'pm', '.', '/', '½', '9'.repeat(400), ' ', ' ', ' '), {
      maxLength: 12,
    })
    const property = fc.asyncProperty(text, fc.constantFrom('en', 'de'), async (parts, lang) => {
      expect((await score('fcs-fuzzy', lang, `x ${parts.join('')}`, `y ${parts.join('')}`)).value).toBe(1)
    })
    await fc.assert(property, { seed: 1, numRuns: 500 })
  })

  it('does not take German nouns for names on the word of an English model', async () => {
    const source = 'Nach [Meinung] von [Anna] brennt der alte [Wald].'
    expect((await score('fcs-fuzzy', 'de', source, 'Laut [Berta] brennt es.')).differing).toEqual(['Anna', 'Berta'])
  })

  it.each(['fcs', 'fcs-fuzzy'])('%s lets no lone German noun or pronoun count against a pair', async (name) => {
    const result = await score(name, 'de', '[Hilfe] kam nicht.', '[Niemand] half.')
    expect(result).toMatchObject({ value: 1, differing: [] })
    expect(result.note).toContain('may be an ordinary noun: “Hilfe”')
    expect((await score(name, 'de', '[Niemand] rief um [Hilfe].', '[Keiner] schrie.')).value).toBe(1)
    expect((await score(name, 'de', '[Anna Berg] rief.', 'Sie rief.')).differing).toEqual(['Anna Berg'])
    expect((await score(name, 'en', '[Anna] called.', 'She called.')).differing).toEqual(['Anna'])
  })

  it('is the share of facts that agree', async () => {
    expect((await score('fcs-fuzzy', 'en', '[Ann] won 3 in 2020.', '[Ann] won 4 in 2020.')).value).toBe(4 / 6)
  })

  it('says when an English model stands in for the German one', async () => {
    const { note, signature } = await score('fcs-fuzzy', 'de', 'Es regnet.', 'Regen fällt.')
    expect(note).toMatch(/English model/)
    expect(signature).toContain('model:dslim/bert-base-NER@abc|standIn:yes')
  })

  it('gives no score in a language that it has no rules for', async () => {
    expect(await score('fcs-fuzzy', 'fr', 'deux', 'trois')).toMatchObject({
      value: null,
      note: expect.stringContaining('English and German'),
    })
  })
})

describe('fcs', () => {
  it.each([
    ['It rained.', 'Rain fell.', 1],
    ['[Ann] paid 40 on 3 May 2020.', 'On 3 May 2020, 40 was paid by [Ann].', 1],
    ['It was Monday.', 'It was Friday.', 1],
    ['It was 3 May.', 'It was 3 June.', 0],
    ['[John Doe] left.', 'Mr. [Doe] left.', 0],
    ['We saw 2.', 'We saw two.', 0],
  ])('"%s" and "%s" score %d', async (source, output, value) => {
    expect((await score('fcs', 'en', source, output)).value).toBe(value)
  })
})
