import type { Protocol } from './protocol'

const en = {
  title: 'Do they mean the same?',
  paraphrase: ['Paraphrase', 'Does the rewritten text mean the same as the original?'],
  change: ['Kind of change', 'How has the meaning changed?'],
  yes: 'Yes',
  no: 'No',
  changes: {
    altered: { label: 'Altered', hint: 'A fact is different or reversed.' },
    missing: { label: 'Missing', hint: 'Something is left out, or has become vaguer.' },
    added: { label: 'Added', hint: 'Something is new, or has become more specific.' },
    tone: { label: 'Tone', hint: 'The attitude or the certainty is different.' },
    unclear: { label: 'Unclear', hint: 'The text cannot be understood.' },
  },
  guidelines: `You will see a text and a rewritten version of it. Decide whether they mean the same.

Test it in both directions. If the original is true, must the version be true? And if the version is true, must the original be? Answer **Yes** only if both hold for an ordinary reader. Do not search for far-fetched readings.

How alike the texts look does not matter. A copy means the same, and so may a sentence that shares no word with the original. Small slips of grammar or spelling do not matter either, as long as the meaning is plain.

If you answer **No**, say how the meaning has changed. Choose all that apply.

> The mayor said that the bridge will probably reopen in May.

| Version | Same meaning? | Change |
|---|---|---|
| According to the mayor, the bridge is likely to be open again in May. | Yes | |
| The mayor said that the bridge will probably reopen in March. | No | Altered |
| The mayor said that the bridge will probably reopen. | No | Missing |
| The mayor said that the old stone bridge will probably reopen in May. | No | Added |
| The mayor promised that the bridge will reopen in May. | No | Tone |
| The May said bridge that probably mayor. | No | Unclear |

Where one fact takes the place of another, choose only Altered, and not Missing and Added as well. Judge by the two texts, not by what you know to be true. If you do not understand the original, skip the screen rather than guess.`,
  practice: [
    {
      source: 'Nobody was hurt in the fire.',
      output: 'The blaze caused no injuries.',
      feedback: 'The texts share hardly a word, but whenever one is true, so is the other.',
    },
    {
      source: 'The dog chased the postman down the street.',
      output: 'The postman chased the dog down the street.',
      feedback: 'The words are the same, but the dog and the postman have swapped roles. That alters a fact.',
    },
    {
      source: 'The shop is closed on Sundays and on public holidays.',
      output: 'The shop does not open on Sundays.',
      feedback: 'All that the version says is true, but its reader learns nothing of public holidays. That is missing.',
    },
  ],
}

const de: typeof en = {
  title: 'Bedeuten beide dasselbe?',
  paraphrase: ['Paraphrase', 'Bedeutet der umformulierte Text dasselbe wie das Original?'],
  change: ['Art der Änderung', 'Wie hat sich die Bedeutung geändert?'],
  yes: 'Ja',
  no: 'Nein',
  changes: {
    altered: { label: 'Verändert', hint: 'Eine Tatsache ist anders oder umgekehrt.' },
    missing: { label: 'Weggelassen', hint: 'Etwas fehlt oder ist ungenauer geworden.' },
    added: { label: 'Hinzugefügt', hint: 'Etwas ist neu oder genauer geworden.' },
    tone: { label: 'Ton', hint: 'Die Haltung oder die Gewissheit ist anders.' },
    unclear: { label: 'Unverständlich', hint: 'Der Text ist nicht zu verstehen.' },
  },
  guidelines: `Sie sehen einen Text und eine umformulierte Fassung. Entscheiden Sie, ob beide dasselbe bedeuten.

Prüfen Sie das in beide Richtungen. Wenn das Original stimmt, muss dann auch die Fassung stimmen? Und wenn die Fassung stimmt, auch das Original? Antworten Sie nur mit **Ja**, wenn bei gewöhnlichem Lesen beides gilt. Suchen Sie nicht nach weit hergeholten Lesarten.

Wie ähnlich die Texte aussehen, ist gleichgültig. Eine Kopie bedeutet dasselbe, und ein Satz ohne ein einziges gemeinsames Wort kann es auch. Kleine Grammatik- oder Schreibfehler zählen ebenfalls nicht, solange die Bedeutung klar ist.

Wenn Sie mit **Nein** antworten, geben Sie an, wie sich die Bedeutung geändert hat. Wählen Sie alles, was zutrifft.

> Die Bürgermeisterin sagte, die Brücke werde wohl im Mai wieder öffnen.

| Fassung | Dasselbe? | Änderung |
|---|---|---|
| Laut der Bürgermeisterin ist die Brücke voraussichtlich ab Mai wieder frei. | Ja | |
| Die Bürgermeisterin sagte, die Brücke werde wohl im März wieder öffnen. | Nein | Verändert |
| Die Bürgermeisterin sagte, die Brücke werde wohl wieder öffnen. | Nein | Weggelassen |
| Die Bürgermeisterin sagte, die alte Steinbrücke werde wohl im Mai wieder öffnen. | Nein | Hinzugefügt |
| Die Bürgermeisterin versprach, die Brücke werde im Mai wieder öffnen. | Nein | Ton |
| Der Mai sagte Brücke wohl die Bürgermeisterin. | Nein | Unverständlich |

Wenn eine Tatsache an die Stelle einer anderen tritt, wählen Sie nur „Verändert“ und nicht zusätzlich „Weggelassen“ und „Hinzugefügt“. Urteilen Sie nach den beiden Texten und nicht nach Ihrem eigenen Wissen. Wenn Sie das Original nicht verstehen, überspringen Sie die Aufgabe, statt zu raten.`,
  practice: [
    {
      source: 'Bei dem Brand wurde niemand verletzt.',
      output: 'Das Feuer forderte keine Verletzten.',
      feedback: 'Die Texte haben kaum ein Wort gemeinsam, aber wenn der eine stimmt, stimmt auch der andere.',
    },
    {
      source: 'Der Hund jagte den Briefträger die Straße hinunter.',
      output: 'Der Briefträger jagte den Hund die Straße hinunter.',
      feedback:
        'Die Wörter sind dieselben, aber Hund und Briefträger haben die Rollen getauscht. Das verändert eine Tatsache.',
    },
    {
      source: 'Der Laden ist an Sonntagen und an Feiertagen geschlossen.',
      output: 'Sonntags hat der Laden nicht geöffnet.',
      feedback: 'Was die Fassung sagt, stimmt, aber von den Feiertagen erfährt man nichts. Sie sind weggelassen.',
    },
  ],
}

export const yesNoProtocol: Protocol = {
  label: 'Paraphrase: yes or no',
  description:
    'Whether an output means the same as its source, and if it does not, what kind of change it makes. 3 raters each.',
  design(language) {
    const { title, guidelines, paraphrase, change, yes, no, changes, practice } = { en, de }[language]
    const changed = ({ label }: { label: string }): { criterion: string; labels: string[] }[] => [
      { criterion: 'paraphrase', labels: [no] },
      { criterion: 'change', labels: [label] },
    ]
    const expected = [[{ criterion: 'paraphrase', labels: [yes] }], changed(changes.altered), changed(changes.missing)]
    return {
      name: 'Paraphrase: yes or no',
      title,
      language,
      guidelines,
      criteria: [
        {
          kind: 'category',
          name: 'paraphrase',
          label: paraphrase[0],
          question: paraphrase[1],
          choices: [{ label: yes }, { label: no }],
          checkLabel: no,
          measures: 'meaning',
        },
        {
          kind: 'category',
          name: 'change',
          label: change[0],
          question: change[1],
          choices: Object.values(changes),
          several: true,
          onlyIf: { criterion: 'paraphrase', labels: [no] },
        },
      ],
      practice: practice.map((screen, index) => ({ ...screen, expect: expected[index] })),
    }
  },
}
