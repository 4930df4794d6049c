import { usualSeverities } from '@/core/questions/spans'
import type { Protocol } from './protocol'

const en = {
  title: 'Marking errors',
  errors: ['Errors', 'Mark each error in the rewritten text, and in the original whatever was left out.'],
  overall: ['Overall score', 'How good is the rewritten text as a whole?'],
  severities: ['minor', 'major'],
  categories: ['Wrong meaning', 'Addition', 'Omission', 'Grammar or spelling', 'Style'],
  points: { 0: 'Meaning lost', 33: 'Some meaning kept', 66: 'Most meaning kept', 100: 'Flawless' },
  guidelines: `You will see a text and a rewritten version of it. Read both, mark the version’s errors, and then score it as a whole.

**Mark the fewest words that hold the error**, and give each error a mark of its own. If something was left out, mark it in the original. If the whole version is nonsense, give all of it one major mark. Other words for the same thing are no error. If you find none, say so: many texts have none.

**Major** errors would mislead a reader, or keep them from understanding. **Minor** errors would be noticed, but do no harm. Ask what the error does to the reader, and not how many letters it takes: a lost “not” is major.

| Category | Use it when |
|---|---|
| Wrong meaning | A fact, a name, a number or a role is different. |
| Addition | The version says something that the original does not. |
| Omission | The version lacks something that the original says. |
| Grammar or spelling | The language is wrong, whatever it means. |
| Style | The language is correct, but clumsy or out of place. |

> The night train leaves at ten and has no restaurant car.
>
> The night train depart at eleven.

“depart” is a minor error of grammar. “eleven” is a major error of meaning. In the original, “has no restaurant car” is a major omission.

**The overall score** is your own judgement, with your marks in mind. There is no need to calculate it.

| Score | The version |
|---|---|
| 100 | has all of the meaning, in flawless language. |
| 66 | has most of the meaning, and a few small errors. |
| 33 | has some of the meaning, but important parts are wrong or missing. |
| 0 | has next to none of the meaning. |

Use the values in between too. If you do not understand the original, skip the screen rather than guess.`,
  practice: [
    {
      source: 'Take two tablets a day for one week.',
      output: 'For one week, take five tablets daily.',
      words: 'five',
      feedback:
        '“five” is a major error, since it would mislead a reader. The new order and “daily” are no errors. One such error is enough for a low score.',
    },
    {
      source: 'The match was called off because of heavy rain.',
      output: 'Heavy rain led to the match being cancelled.',
      words: undefined,
      feedback: 'The wording is new, but the meaning is whole and the language correct. There is nothing to mark.',
    },
    {
      source: 'You can return the shoes within thirty days if you have not worn them.',
      output: 'The shoes can be sent back within thirty days.',
      words: 'if you have not worn them',
      feedback: 'The condition is missing. As the version has no words to mark for it, mark them in the original.',
    },
  ],
}

const de: typeof en = {
  title: 'Fehler markieren',
  errors: ['Fehler', 'Markieren Sie jeden Fehler im umformulierten Text und im Original alles, was weggelassen wurde.'],
  overall: ['Gesamtwertung', 'Wie gut ist der umformulierte Text insgesamt?'],
  severities: ['leicht', 'schwer'],
  categories: ['Falsche Bedeutung', 'Hinzufügung', 'Auslassung', 'Grammatik oder Schreibung', 'Stil'],
  points: { 0: 'Sinn verloren', 33: 'Sinn teils erhalten', 66: 'Sinn meist erhalten', 100: 'Fehlerlos' },
  guidelines: `Sie sehen einen Text und eine umformulierte Fassung. Lesen Sie beide, markieren Sie die Fehler der Fassung und bewerten Sie sie dann als Ganzes.

**Markieren Sie nur die Wörter, in denen der Fehler steckt**, und zwar jeden Fehler einzeln. Was weggelassen wurde, markieren Sie im Original. Ist die ganze Fassung Unsinn, markieren Sie sie als einen einzigen schweren Fehler. Andere Wörter für dieselbe Sache sind kein Fehler. Wenn Sie keinen finden, geben Sie das an: Viele Texte haben keinen.

**Schwere** Fehler führen in die Irre oder verhindern das Verstehen. **Leichte** Fehler fallen auf, schaden aber nicht. Es zählt, was der Fehler beim Lesen anrichtet, nicht wie lang er ist: Ein verlorenes „nicht“ ist schwer.

| Kategorie | Wann sie passt |
|---|---|
| Falsche Bedeutung | Eine Tatsache, ein Name, eine Zahl oder eine Rolle ist anders. |
| Hinzufügung | Die Fassung sagt etwas, das nicht im Original steht. |
| Auslassung | Der Fassung fehlt etwas, das im Original steht. |
| Grammatik oder Schreibung | Die Sprache ist falsch, unabhängig von der Bedeutung. |
| Stil | Die Sprache ist korrekt, aber holprig oder unpassend. |

> Der Nachtzug fährt um zehn ab und hat keinen Speisewagen.
>
> Der Nachtzug starten um elf.

„starten“ ist ein leichter Grammatikfehler. „elf“ ist ein schwerer Bedeutungsfehler. Im Original ist „hat keinen Speisewagen“ eine schwere Auslassung.

**Die Gesamtwertung** ist Ihr eigenes Urteil, mit Ihren Markierungen vor Augen. Sie müssen nichts ausrechnen.

| Wertung | Die Fassung |
|---|---|
| 100 | bewahrt den ganzen Sinn, in fehlerloser Sprache. |
| 66 | bewahrt den Sinn größtenteils und hat ein paar kleine Fehler. |
| 33 | bewahrt einen Teil des Sinns, aber Wichtiges ist falsch oder fehlt. |
| 0 | bewahrt so gut wie nichts vom Sinn. |

Nutzen Sie auch die Werte dazwischen. Wenn Sie das Original nicht verstehen, überspringen Sie die Aufgabe, statt zu raten.`,
  practice: [
    {
      source: 'Nehmen Sie eine Woche lang zwei Tabletten am Tag.',
      output: 'Nehmen Sie täglich fünf Tabletten, und zwar eine Woche lang.',
      words: 'fünf',
      feedback:
        '„fünf“ ist ein schwerer Fehler, denn er führt in die Irre. Die neue Reihenfolge und „täglich“ sind keine Fehler. Ein solcher Fehler genügt für eine niedrige Wertung.',
    },
    {
      source: 'Das Spiel wurde wegen starken Regens abgesagt.',
      output: 'Starker Regen führte zur Absage des Spiels.',
      words: undefined,
      feedback:
        'Der Wortlaut ist neu, aber der Sinn ist vollständig und die Sprache korrekt. Es gibt nichts zu markieren.',
    },
    {
      source: 'Sie können die Schuhe binnen dreißig Tagen zurückgeben, wenn Sie sie nicht getragen haben.',
      output: 'Eine Rückgabe der Schuhe ist dreißig Tage lang möglich.',
      words: 'wenn Sie sie nicht getragen haben',
      feedback:
        'Die Bedingung fehlt. Da es in der Fassung dafür nichts zu markieren gibt, markieren Sie sie im Original.',
    },
  ],
}

/** For each practice screen, the overall scores that count as right. */
const scores = [
  { min: 0, max: 66 },
  { min: 80, max: 100 },
  { min: 0, max: 80 },
]

/** After error span annotation (Kocmi et al. 2024), in which marking the errors prepares the rater for the score. */
export const errorsProtocol: Protocol = {
  label: 'Error spans',
  description:
    'Raters mark minor and major errors in one output at a time, and then give it an overall score from 0 to 100. 2 raters each.',
  design(language) {
    const { title, guidelines, errors, overall, severities, categories, points, practice } = { en, de }[language]
    return {
      name: 'Error spans',
      title,
      language,
      guidelines,
      criteria: [
        {
          kind: 'spans',
          name: 'errors',
          label: errors[0],
          question: errors[1],
          severities: usualSeverities.map(({ weight }, index) => ({ label: severities[index], weight })),
          categories,
          measures: 'meaning',
        },
        {
          name: 'overall',
          label: overall[0],
          question: overall[1],
          min: 0,
          max: 100,
          labels: points,
          measures: 'quality',
        },
      ],
      ratersPerItem: 2,
      practice: practice.map(({ words, ...screen }, index) => ({
        ...screen,
        expect: [
          { criterion: 'errors', errors: words !== undefined, ...(words && { words }) },
          { criterion: 'overall', ...scores[index] },
        ],
      })),
    }
  },
}
