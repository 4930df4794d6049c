import type { Protocol } from './protocol'

const en = {
  title: 'Comparing paraphrases',
  meaning: ['Meaning', 'Which version keeps the meaning of the original better?'],
  wording: ['Wording', 'Which version differs more from the original in its words and their order?'],
  fluency: ['Fluency', 'Which version is more correct and natural language?'],
  guidelines: `You will see a text and two rewritten versions of it. Compare the versions three times, and decide each time afresh: the same version need not win all three.

**Meaning** is about what a reader learns. Check numbers, names, negations, and who does what. A version loses if it changes a fact, leaves one out or adds one. If both do, choose the one that would mislead a reader less. A word-for-word copy keeps the meaning perfectly.

**Wording** is about form alone. A new sentence structure counts for more than a few swapped words, and a change of case or punctuation counts for nothing. Ignore here whether the meaning has survived.

**Fluency** is about each version by itself. Prefer the one that a careful writer could have written. Broken grammar weighs more than an odd word, and an odd word more than a typing error.

> The library will close an hour earlier on Fridays.
>
> **A** The library will close an hour earlier on Mondays.
>
> **B** Friday’s opening hours is being cut by one hour in the evening at the library.

B wins on meaning, since A names the wrong day. B wins on wording too, since A changes only one word. A wins on fluency, since B says “hours is”.

Choose a tie only if you find no reason to prefer either, whether both are good or both are bad. The order of the versions means nothing, and a longer version is not a better one. If you do not understand the original, skip the screen rather than guess.`,
  practice: [
    {
      source: 'The museum is free for children under twelve.',
      output: 'Children do not pay to enter the museum until they turn twelve.',
      others: ['The museum is free for children over twelve.'],
      feedback:
        'One version changes only “under” to “over”, and so says the opposite. The other has a new structure and keeps the fact, so it wins on meaning and on wording.',
    },
    {
      source: 'We postponed the concert because the singer was ill.',
      output: 'We postponed the concert because the singer was ill.',
      others: ['Because of the singer were sick, the concert moved to later by us.'],
      feedback:
        'The copy loses on wording, but it is the more fluent of the two. Decide each question by itself, even if that lets a poor paraphrase win.',
    },
  ],
}

const de: typeof en = {
  title: 'Paraphrasen vergleichen',
  meaning: ['Bedeutung', 'Welche Fassung bewahrt die Bedeutung des Originals besser?'],
  wording: ['Wortlaut', 'Welche Fassung weicht in Wortwahl und Satzbau stärker vom Original ab?'],
  fluency: ['Sprache', 'Welche Fassung ist sprachlich korrekter und natürlicher?'],
  guidelines: `Sie sehen einen Text und zwei umformulierte Fassungen. Vergleichen Sie die Fassungen dreimal und entscheiden Sie jedes Mal neu: Es muss nicht immer dieselbe gewinnen.

Bei der **Bedeutung** zählt, was man beim Lesen erfährt. Prüfen Sie Zahlen, Namen, Verneinungen und wer was tut. Eine Fassung verliert, wenn sie eine Tatsache verändert, weglässt oder hinzufügt. Tun das beide, wählen Sie die, die weniger in die Irre führt. Eine wörtliche Kopie bewahrt die Bedeutung vollkommen.

Beim **Wortlaut** zählt nur die Form. Ein neuer Satzbau wiegt mehr als ein paar ausgetauschte Wörter; andere Großschreibung oder Zeichensetzung zählt nicht. Ob die Bedeutung erhalten bleibt, spielt hier keine Rolle.

Bei der **Sprache** zählt jede Fassung für sich. Wählen Sie die, die ein sorgfältiger Mensch geschrieben haben könnte. Falsche Grammatik wiegt schwerer als ein unpassendes Wort, und das wiederum schwerer als ein Tippfehler.

> Die Bibliothek schließt freitags eine Stunde früher.
>
> **A** Die Bibliothek schließt montags eine Stunde früher.
>
> **B** Am Freitag endet die Öffnungszeiten der Bücherei sechzig Minuten eher.

B gewinnt bei der Bedeutung, denn A nennt den falschen Tag. B gewinnt auch beim Wortlaut, denn A ändert nur ein Wort. A gewinnt bei der Sprache, denn in B steht „endet die Öffnungszeiten“.

Wählen Sie ein Unentschieden nur, wenn Sie keinen Grund finden, eine Fassung vorzuziehen, ob nun beide gut oder beide schlecht sind. Die Reihenfolge der Fassungen bedeutet nichts, und länger ist nicht besser. Wenn Sie das Original nicht verstehen, überspringen Sie die Aufgabe, statt zu raten.`,
  practice: [
    {
      source: 'Das Museum ist für Kinder unter zwölf Jahren kostenlos.',
      output: 'Bis zu ihrem zwölften Geburtstag zahlen Kinder im Museum keinen Eintritt.',
      others: ['Das Museum ist für Kinder über zwölf Jahren kostenlos.'],
      feedback:
        'Eine Fassung ändert nur „unter“ in „über“ und sagt damit das Gegenteil. Die andere ist neu gebaut und bewahrt die Tatsache. Sie gewinnt also bei Bedeutung und Wortlaut.',
    },
    {
      source: 'Wir haben das Konzert verschoben, weil die Sängerin krank war.',
      output: 'Wir haben das Konzert verschoben, weil die Sängerin krank war.',
      others: ['Wegen die Sängerin war erkrankt, der Konzert wurde von uns nach später verlegen.'],
      feedback:
        'Die Kopie verliert beim Wortlaut, ist aber sprachlich besser. Entscheiden Sie jede Frage für sich, auch wenn dabei eine schlechte Paraphrase gewinnt.',
    },
  ],
}

const measures = { meaning: 'meaning', wording: 'diversity', fluency: 'fluency' } as const

/** For each practice screen, where its `output` stands. */
const places = [
  { meaning: 'best', wording: 'best' },
  { wording: 'worst', fluency: 'best' },
] as const

export const preferenceProtocol: Protocol = {
  label: 'Paraphrase preference',
  description:
    'Two systems’ outputs at a time: which keeps the meaning, which differs more in wording, and which is more fluent. 3 raters each.',
  design(language) {
    const words = { en, de }[language]
    return {
      name: 'Paraphrase preference',
      title: words.title,
      language,
      guidelines: words.guidelines,
      criteria: (['meaning', 'wording', 'fluency'] as const).map((name) => ({
        kind: 'comparison',
        name,
        label: words[name][0],
        question: words[name][1],
        measures: measures[name],
        form: 'pair',
        ties: true,
      })),
      practice: words.practice.map((screen, index) => ({
        ...screen,
        expect: Object.entries(places[index]).map(([criterion, place]) => ({ criterion, place })),
      })),
    }
  },
}
