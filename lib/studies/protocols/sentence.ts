import { fivePoints, type Protocol } from './protocol'

const en = {
  title: 'Rating paraphrases',
  points: ['Strongly disagree', 'Disagree', 'Neither', 'Agree', 'Strongly agree'],
  ld: ['Linguistic difference', 'The rewritten sentence uses other words or another structure.'],
  cs: ['Content similarity', 'Both sentences say and imply the same.'],
  oq: ['Overall quality', 'This is a good paraphrase: clearly different in form, and equal in meaning.'],
  guidelines: `You will see a sentence and a rewritten version of it. Say how far you agree with three statements, each by itself.

**Linguistic difference** is about form alone. Swapping one word or changing the tense is a small difference; other words in another structure are a large one. Ignore the meaning here.

**Content similarity** is about meaning alone, including tone and what is implied. Check numbers, dates, names and negations: one changed fact is a reason to disagree, however alike the sentences look.

**Overall quality** needs both. A near copy is a poor paraphrase, and so is a fresh sentence that says something else or is not correct language.

> The library will close an hour earlier on Fridays.

| Version | Difference | Similarity | Quality |
|---|---|---|---|
| Friday opening hours at the library are being cut by an hour in the evening. | 5 | 5 | 5 |
| The library will shut an hour earlier on Fridays. | 2 | 5 | 2 |
| The library will close an hour earlier on Mondays. | 1 | 2 | 1 |

If you cannot judge a pair, skip it rather than guess.`,
}

const de: typeof en = {
  title: 'Paraphrasen bewerten',
  points: ['Stimme gar nicht zu', 'Stimme nicht zu', 'Weder noch', 'Stimme zu', 'Stimme voll zu'],
  ld: ['Sprachlicher Unterschied', 'Der umformulierte Satz hat andere Wörter oder einen anderen Bau.'],
  cs: ['Inhaltliche Ähnlichkeit', 'Beide Sätze sagen und meinen dasselbe.'],
  oq: ['Gesamtqualität', 'Das ist eine gute Paraphrase: deutlich anders in der Form, gleich in der Bedeutung.'],
  guidelines: `Sie sehen einen Satz und eine umformulierte Fassung. Geben Sie an, wie weit Sie drei Aussagen zustimmen, jeder für sich.

Beim **sprachlichen Unterschied** zählt nur die Form. Ein ausgetauschtes Wort oder eine andere Zeitform ist ein kleiner Unterschied, andere Wörter in anderem Satzbau sind ein großer. Die Bedeutung spielt hier keine Rolle.

Bei der **inhaltlichen Ähnlichkeit** zählt nur die Bedeutung, samt Ton und Mitgemeintem. Prüfen Sie Zahlen, Daten, Namen und Verneinungen: Eine einzige veränderte Tatsache ist ein Grund, nicht zuzustimmen, so ähnlich die Sätze auch aussehen.

Die **Gesamtqualität** verlangt beides. Eine Beinahe-Kopie ist eine schlechte Paraphrase, ebenso ein neuer Satz, der etwas anderes sagt oder sprachlich falsch ist.

> Die Bibliothek schließt freitags eine Stunde früher.

| Fassung | Unterschied | Ähnlichkeit | Qualität |
|---|---|---|---|
| Am Freitag endet die Öffnungszeit der Bücherei sechzig Minuten eher. | 5 | 5 | 5 |
| Die Bücherei schließt freitags eine Stunde früher. | 2 | 5 | 2 |
| Die Bibliothek schließt montags eine Stunde früher. | 1 | 2 | 1 |

Wenn Sie ein Paar nicht beurteilen können, überspringen Sie es, statt zu raten.`,
}

const measures = { ld: 'diversity', cs: 'meaning', oq: 'quality' } as const

/** The linguistic evaluation of “What Makes a Good Paraphrase”, section 3.2. */
export const sentenceProtocol: Protocol = {
  label: 'Sentence paraphrase',
  description:
    'Linguistic difference, content similarity and overall quality of one pair at a time, as statements to agree with. 7 raters each.',
  design(language) {
    const words = { en, de }[language]
    return {
      name: 'Sentence paraphrase',
      title: words.title,
      language,
      guidelines: words.guidelines,
      criteria: (['ld', 'cs', 'oq'] as const).map((name) => ({
        name,
        label: words[name][0],
        question: words[name][1],
        measures: measures[name],
        ...fivePoints(words.points),
      })),
      ratersPerItem: 7,
    }
  },
}
