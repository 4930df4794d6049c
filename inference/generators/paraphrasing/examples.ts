// Invented texts that show a chat model what is wanted. Each keeps what small models like to lose: who said it, a
// hedge, a quotation, a pronoun without its name, and the form of a headline.

/** A text, a paraphrase that stays near it, and one that moves far. */
export type Example = Record<'text' | 'near' | 'far', string>
export type Unit = 'sentence' | 'paragraph'

export const EXAMPLES: Partial<Record<string, Record<Unit, Example[]>>> = {
  en: {
    sentence: [
      {
        text: 'The bridge may have to be closed for up to six weeks because of storm damage, a council spokeswoman said on Monday.',
        near: 'The bridge may need to be shut for up to six weeks owing to storm damage, a council spokeswoman said on Monday.',
        far: 'A spokeswoman for the council said on Monday that storm damage may force the bridge to shut for as long as six weeks.',
      },
      {
        text: 'Museum wins appeal over stolen painting',
        near: 'Museum succeeds in appeal over stolen painting',
        far: 'Appeal over stolen painting won by museum',
      },
      {
        text: '"We did not expect so many people to come, and I am very proud of the team," she told reporters.',
        near: '"We did not think so many people would come, and I am really proud of the team," she told journalists.',
        far: 'Speaking to reporters, she said: "I am really proud of the team, and we did not think that so many people would turn up."',
      },
      {
        text: 'But he later admitted that Norvik, which employs 1,200 people in Leeds, had lost its biggest customer to a rival.',
        near: 'But he later conceded that Norvik, which has 1,200 employees in Leeds, had lost its largest customer to a competitor.',
        far: 'Later, however, he conceded that a competitor had taken the largest customer of Norvik, which has 1,200 employees in Leeds.',
      },
    ],
    paragraph: [
      {
        text: 'The bridge was damaged in a storm. It may have to be closed for up to six weeks, a council spokeswoman said on Monday. Buses will take another route.',
        near: 'The bridge was damaged in a storm and may need to be shut for up to six weeks, a council spokeswoman said on Monday. Buses will use a different route.',
        far: 'A spokeswoman for the council said on Monday that the bridge, which a storm has damaged, may need to shut for as long as six weeks. A different route will be used by buses.',
      },
      {
        text: 'He later admitted that Norvik, which employs 1,200 people in Leeds, had lost its biggest customer to a rival, but he did not expect any job cuts. Its shares fell by 4%.',
        near: 'He later conceded that Norvik, which has 1,200 employees in Leeds, had lost its largest customer to a competitor. But he did not expect any job cuts. Its shares dropped by 4%.',
        far: 'Norvik has 1,200 employees in Leeds. Later he conceded that a competitor had taken its largest customer, although he did not foresee jobs being cut. The share price dropped 4%.',
      },
    ],
  },
  de: {
    sentence: [
      {
        text: 'Die Brücke müsse wegen Sturmschäden möglicherweise bis zu sechs Wochen gesperrt werden, sagte eine Sprecherin der Stadt am Montag.',
        near: 'Die Brücke müsse aufgrund von Sturmschäden womöglich bis zu sechs Wochen geschlossen werden, erklärte eine Sprecherin der Stadt am Montag.',
        far: 'Wie eine Sprecherin der Stadt am Montag erklärte, könnten Sturmschäden eine bis zu sechs Wochen lange Sperrung der Brücke nötig machen.',
      },
      {
        text: 'Museum gewinnt Streit um gestohlenes Gemälde',
        near: 'Museum siegt im Streit um gestohlenes Gemälde',
        far: 'Streit um entwendetes Gemälde endet mit Sieg für Museum',
      },
      {
        text: 'Später räumte er aber ein, dass Norvik, das in Kassel 1200 Menschen beschäftigt, seinen größten Kunden nicht halten konnte.',
        near: 'Später gab er jedoch zu, dass Norvik, das in Kassel 1200 Beschäftigte hat, seinen größten Kunden nicht halten konnte.',
        far: 'Norvik, das in Kassel 1200 Beschäftigte hat, sei es nicht gelungen, den größten Kunden zu behalten, gab er jedoch später zu.',
      },
    ],
    paragraph: [
      {
        text: 'Die Brücke wurde bei einem Sturm beschädigt. Sie müsse möglicherweise bis zu sechs Wochen gesperrt werden, sagte eine Sprecherin der Stadt am Montag. Busse fahren eine andere Strecke.',
        near: 'Die Brücke wurde bei einem Sturm beschädigt und müsse womöglich bis zu sechs Wochen geschlossen werden, erklärte eine Sprecherin der Stadt am Montag. Busse nehmen eine andere Strecke.',
        far: 'Wie eine Sprecherin der Stadt am Montag erklärte, könnte eine bis zu sechs Wochen lange Sperrung der Brücke nötig werden, die ein Sturm beschädigt hat. Der Busverkehr wird umgeleitet.',
      },
      {
        text: 'Später räumte er ein, dass Norvik, das in Kassel 1200 Menschen beschäftigt, seinen größten Kunden verloren hat, Entlassungen erwarte er aber nicht.',
        near: 'Später gab er zu, dass Norvik, das in Kassel 1200 Beschäftigte hat, seinen größten Kunden verloren hat. Mit Entlassungen rechne er aber nicht.',
        far: 'Norvik hat in Kassel 1200 Beschäftigte. Den Verlust des größten Kunden gab er später zu. Mit Kündigungen rechne er jedoch nicht.',
      },
    ],
  },
}
