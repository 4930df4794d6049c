import { fivePoints, type Protocol } from './protocol'

const en = {
  title: 'Rating rewritten texts',
  relevancy: ['Relevancy', 'How much of the original’s meaning does this text keep?'],
  relevancyPoints: ['None', 'Little', 'About half', 'Most', 'All'],
  diversity: ['Diversity', 'How different is it in wording and order?'],
  diversityPoints: ['A copy', 'Barely', 'Partly', 'Mostly', 'Entirely'],
  coherence: ['Coherence', 'How well does this text read, within and between its sentences?'],
  coherencePoints: ['Unreadable', 'Hard to follow', 'Bumpy', 'Good', 'Flawless'],
  guidelines: `You will read short texts and rewritten versions of them. There are two kinds of screen. Read each text to its end, and answer each question by itself: a text can do well on one and badly on another.

## One text alone

**Coherence.** Is each sentence fluent, and does each follow from those before it? Look out for a *she* or *this* that points to nothing, a *however* without a contrast, repetitions and contradictions. Do not judge whether the text is true or interesting.

> It reopened in May. However, they were pleased. The bridge was closed for repairs.

Every sentence is correct, but they do not fit together: **2, hard to follow**.

## An original with its rewritten versions

The versions are in random order. Several may deserve the same rating.

**Relevancy.** Would a reader learn the same things from both? Lower your rating for what is missing, added or changed. A wrong number, name or *not* weighs more than a lost adjective.

**Diversity.** How far does the form differ: the words, the build of the sentences, and their order? Ignore whether the meaning survived.

> The bridge was closed for repairs. It reopened in May.

| Version | Relevancy | Diversity |
|---|---|---|
| The bridge was closed for repairs. It reopened in May. | 5 | 1 |
| Traffic has been crossing the bridge again since May, after repair work had shut it. | 5 | 5 |
| The bridge was closed for repairs. It never reopened. | 2 | 2 |

If you cannot judge a text, skip it rather than guess.`,
}

const de: typeof en = {
  title: 'Umformulierte Texte bewerten',
  relevancy: ['Bedeutung', 'Wie viel von der Bedeutung des Originals bleibt erhalten?'],
  relevancyPoints: ['Nichts', 'Wenig', 'Etwa die Hälfte', 'Das meiste', 'Alles'],
  diversity: ['Abweichung', 'Wie stark weichen Wortlaut und Reihenfolge ab?'],
  diversityPoints: ['Eine Kopie', 'Kaum', 'Teilweise', 'Stark', 'Völlig'],
  coherence: ['Kohärenz', 'Wie gut liest sich der Text, in und zwischen seinen Sätzen?'],
  coherencePoints: ['Unlesbar', 'Mühsam', 'Holprig', 'Gut', 'Makellos'],
  guidelines: `Sie lesen kurze Texte und umformulierte Fassungen davon. Es gibt zwei Arten von Aufgaben. Lesen Sie jeden Text zu Ende, und beantworten Sie jede Frage für sich: Ein Text kann bei der einen gut und bei der anderen schlecht abschneiden.

## Ein Text allein

**Kohärenz.** Ist jeder Satz flüssig, und schließt er an die vorigen an? Achten Sie auf ein *sie* oder *dies* ohne Bezug, ein *jedoch* ohne Gegensatz, auf Wiederholungen und Widersprüche. Ob der Text wahr oder interessant ist, spielt keine Rolle.

> Im Mai wurde sie wieder geöffnet. Jedoch freuten sie sich. Die Brücke war wegen Reparaturen gesperrt.

Jeder Satz ist korrekt, aber sie passen nicht zusammen: **2, mühsam**.

## Ein Original mit seinen Fassungen

Die Fassungen stehen in zufälliger Reihenfolge. Mehrere dürfen dieselbe Bewertung erhalten.

**Bedeutung.** Erfährt man aus beiden Texten dasselbe? Werten Sie ab, was fehlt, hinzukommt oder verändert ist. Eine falsche Zahl, ein falscher Name oder ein *nicht* wiegt schwerer als ein fehlendes Adjektiv.

**Abweichung.** Wie weit unterscheidet sich die Form: Wörter, Satzbau und Reihenfolge der Sätze? Ob die Bedeutung erhalten bleibt, zählt hier nicht.

> Die Brücke war wegen Reparaturen gesperrt. Im Mai wurde sie wieder geöffnet.

| Fassung | Bedeutung | Abweichung |
|---|---|---|
| Die Brücke war wegen Reparaturen gesperrt. Im Mai wurde sie wieder geöffnet. | 5 | 1 |
| Seit Mai rollt der Verkehr wieder über die Brücke, die man zur Instandsetzung geschlossen hatte. | 5 | 5 |
| Die Brücke war wegen Reparaturen gesperrt. Sie wurde nie wieder geöffnet. | 2 | 2 |

Wenn Sie einen Text nicht beurteilen können, überspringen Sie ihn, statt zu raten.`,
}

/** The human evaluation of “Towards Document-Level Paraphrase Generation”, section 5.3 and appendix E. */
export const documentProtocol: Protocol = {
  label: 'Document paraphrase',
  description:
    'Relevancy and diversity with all outputs beside their source; coherence one text at a time, without it. 100 sources, 3 raters each.',
  design(language) {
    const words = { en, de }[language]
    const criterion = <Name extends 'relevancy' | 'diversity' | 'coherence'>(name: Name) => ({
      name,
      label: words[name][0],
      question: words[name][1],
      ...fivePoints(words[`${name}Points`]),
    })
    return {
      name: 'Document paraphrase',
      title: words.title,
      language,
      guidelines: words.guidelines,
      criteria: [
        { ...criterion('relevancy'), measures: 'meaning' },
        { ...criterion('diversity'), measures: 'diversity' },
        { ...criterion('coherence'), measures: 'coherence', showsSource: false },
      ],
      layout: 'side-by-side',
      ratersPerItem: 3,
    }
  },
}
