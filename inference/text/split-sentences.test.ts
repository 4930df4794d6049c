import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { cutDocuments } from './cut-documents'
import { splitSentences } from './split-sentences'

describe('splitSentences', () => {
  it.each([
    ['en', 'Dr. Lee met Mr. J. A. Okoro at 9 a.m. on Monday.|They talked.'],
    ['en', 'She moved to the U.S.|Her brother joined the U.S. Navy.'],
    ['en', 'He said: "It is over."|Nobody moved.'],
    ['en', '"Why now?" she asked.|"Why not?" Tom Reed said.|It cost $3.50.'],
    ['en', 'They said no.|Room No. 5 stayed shut.'],
    ['en', 'Acme Inc. Chairman Wu left Acme Inc.|The shares fell.'],
    ['en', 'It rained (a lot!) all week.|iPhones got wet.'],
    ['en', 'the bridge is shut .|traffic goes north .'],
    ['de', 'Wir kommen am 3. Mai.|Bring z. B. Brot mit, d. h. Die Brezn vom Markt.'],
    ['de', 'Sie feiert ihren 80. Geburtstag im 19. Bezirk.|Er wurde 3.|Danach ging er.'],
    ['de', 'Das Spiel endete 2:1.|Graz führt seit 2019.|Linz folgt.'],
    ['de', 'Es kostet ca. 2 Mio. Euro bzw. 3 Mio.|Das ist viel.'],
    ['de', '„Wir bleiben.“|Dann schwieg sie.|»Warum?«, fragte er.'],
    ['de-AT', 'Heinrich VIII. Tudor kam vom 3.-5. Juni in die Hauptstr. 4.|Er blieb.'],
    [
      'en',
      'The bridge opened in 1932.[4]|It was widened.[5][6]|"It shakes."[note 2]|Traffic doubled.¹²|It is shut.[7]',
    ],
    ['en', 'It is old.[citation needed]|It joined the U.S.[3] Navy list. [8]|Few agree.|[9] shows why.'],
    ['fr', 'Elle a dit : « Je viens demain. »|« Vraiment\u202f?\u00a0» demanda-t-il.|Personne ne répond.'],
    ['de', 'Er ging.|»Warum?«|Niemand wusste es.'],
    ['ur', 'آج بارش ہو رہی ہے۔|ہم گھر پر ہیں۔|کل ملیں گے۔'],
    ['hi', 'पुल बंद है।|हम घर पर हैं॥|कल मिलेंगे।'],
    ['hy', 'Այսօր անձրև է։|Մենք տանն ենք։'],
    ['am', 'ዛሬ ዝናብ ነው።|ቤት ነን።'],
    ['zh', '今天下雨。|我们在家。'],
    ['zh', '他问："你去吗？"|我没有回答。|"走吧。|天黑了。"|桥建于1932年。[4]|你来吗?|我来。'],
    ['ja', '彼は「明日行きます。」と言った。|私は驚いた。'],
    ['ja', '「行きます。待って！」と言った。|「はい。」|ところで雨だ．|値は３．５だ。'],
  ])('%s: %s', (lang, marked) => {
    const text = marked.replaceAll('|', ['zh', 'ja'].includes(lang) ? '' : ' ')
    expect(splitSentences(text, lang)).toEqual(marked.split('|'))
  })

  it('ends a sentence at a line break, but not at a wrapped line', () => {
    expect(splitSentences('Bridge shut\r\n\r\nThe bridge over the\r\nriver is shut.', 'en')).toEqual([
      'Bridge shut',
      'The bridge over the\r\nriver is shut.',
    ])
  })

  it('loses nothing but spaces', () => {
    const piece = fc.constantFrom(
      'Dr.',
      'a',
      'The',
      '3.',
      '.',
      '?"',
      ' ',
      ' ',
      '\n',
      '„',
      '。',
      '🙂',
      '"',
      '[4]',
      '»',
      '「',
      '」',
    )
    const squeeze = (text: string) => text.replace(/\s/g, '')
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 30 }), fc.constantFrom('en', 'de'), (pieces, lang) => {
        expect(squeeze(splitSentences(pieces.join(''), lang).join(''))).toBe(squeeze(pieces.join('')))
      }),
      { seed: 1 },
    )
  })
})

describe('cutDocuments', () => {
  it.each(['ja', 'en'])('adds no spaces to Japanese, given as %s', (lang) => {
    const text = '彼は「明日行きます。」と言った。私は驚いた。'
    expect(cutDocuments(text, 2, lang)).toEqual([text])
  })

  it('keeps whole documents only, and keeps a headline apart', () => {
    expect(cutDocuments('Bridge shut\nIt broke. Cars wait. Boats pass. Work starts.', 2, 'en')).toEqual([
      'Bridge shut\nIt broke.',
      'Cars wait. Boats pass.',
    ])
  })
})
