/** Written for this example, and about nothing real. The three “systems” are styles of rewriting, not programs. */
export const exampleTexts = [
  {
    source:
      'The town library will stay open until midnight during exams. Students had asked for a quiet place to work. The extra hours will cost about 4,000 euros.',
    cautious:
      'The town library will remain open until midnight during exams. Students had requested a quiet place to work. The extra hours will cost around 4,000 euros.',
    bold: 'After students asked for somewhere quiet to study, the town library is extending its hours to midnight for the exam period, at a cost of some 4,000 euros.',
    careless:
      'It will cost about 40,000 euros. The library stays open in exams until midnight. Quiet had asked the students for a place.',
  },
  {
    source:
      'Bees dance to tell each other where flowers are. The angle of the dance gives the direction. Its length gives the distance.',
    cautious:
      'Bees dance to show each other where flowers are. The angle of the dance indicates the direction. Its length indicates the distance.',
    bold: 'When a bee has found flowers, it passes on their location by dancing. The longer it dances, the farther away they are, while the angle shows which way to fly.',
    careless:
      'Its length gives the direction. Flowers are where bees tell each other to dance. The angle is the distance.',
  },
  {
    source:
      'The ferry did not sail on Tuesday because of fog. About two hundred passengers spent the night in the terminal. The company has promised them a refund.',
    cautious:
      'The ferry did not sail on Tuesday because of fog. About two hundred passengers spent the night in the terminal. The company has promised them a refund.',
    bold: 'Some two hundred travellers are to get their money back after fog kept Tuesday’s ferry in port and left them sleeping in the terminal.',
    careless:
      'The ferry sailed on Tuesday in spite of fog. Two hundred passengers passed the night. The company has promised them.',
  },
  {
    source:
      'Sourdough rises more slowly than bread made with baker’s yeast. That gives bacteria time to produce acids. The acids keep the loaf fresh for longer.',
    cautious:
      'Sourdough rises more slowly than bread made with baker’s yeast. This gives bacteria time to make acids. These keep the loaf fresh for longer.',
    bold: 'A sourdough loaf owes its long shelf life to acids. Bacteria have time to form them because the dough takes longer to rise than it would with baker’s yeast.',
    careless:
      'The acids keep the loaf. Sourdough is slower to get up than a baker. That gives time to produce bacteria.',
  },
  {
    source:
      'The council planted sixty lime trees along the ring road. A dry summer killed a third of them. They will be replaced in autumn with hardier oaks.',
    cautious:
      'The council planted 60 lime trees along the ring road. A dry summer killed one third of them. In autumn they will be replaced with hardier oaks.',
    bold: 'Tougher oaks will go in beside the ring road this autumn. They take the place of twenty of the council’s sixty limes, which did not survive the summer drought.',
    careless:
      'A third of the council was killed by a dry summer. Sixty trees were planted. They will be replaced with autumn.',
  },
  {
    source:
      'The old lighthouse has not been needed since ships began to use satellites. Volunteers have turned it into a museum. It opens on weekends from May to September.',
    cautious:
      'The old lighthouse has not been needed since ships started using satellites. Volunteers have made it into a museum. It is open on weekends from May to September.',
    bold: 'On weekends between May and September, visitors can tour a museum that volunteers set up in the old lighthouse. Satellite navigation had put the building out of work.',
    careless:
      'It opens from May to September. The old lighthouse has not been needed since ships began to use satellites. Volunteers have turned it into a museum.',
  },
  {
    source:
      'The home team was two goals behind at half time. A substitute then scored three times in twenty minutes. She had never played in the league before.',
    cautious:
      'The home team was two goals down at half time. A substitute then scored three goals in twenty minutes. She had never played in the league before.',
    bold: 'In her first league match, a substitute struck three times within twenty minutes for the hosts, who had trailed by two at the break.',
    careless:
      'She had played in the league before. At half time the home was two goals behind. Twenty substitutes then scored three times.',
  },
  {
    source:
      'Octopuses can change colour in less than a second. Yet their eyes seem unable to tell colours apart. Scientists suspect that their skin senses light.',
    cautious:
      'Octopuses can change colour in under a second. But their eyes appear unable to tell colours apart. Scientists suspect that their skin detects light.',
    bold: 'How does an apparently colour-blind animal switch its colours within a second? In the case of the octopus, researchers think that light-sensitive skin may be the answer.',
    careless:
      'Yet scientists cannot tell colours apart. Octopuses change colour in a second or less. Their skin suspects light.',
  },
  {
    source:
      'The village clock has run four minutes fast since 1952. A repair was offered last spring. The residents voted against it, because nobody misses the bus.',
    cautious:
      'The village clock has been four minutes fast since 1952. A repair was proposed last spring. The residents voted against it, as nobody misses the bus.',
    bold: 'Because it gets everyone to the bus in time, villagers turned down last spring’s offer to correct their clock, which has been four minutes ahead since 1952.',
    careless: 'Nobody misses it. The village has run fast for four minutes. The bus voted against a repair in 1952.',
  },
  {
    source:
      'Salt lowers the temperature at which water freezes. That is why it is spread on roads in winter. In very hard frost it stops working, and grit is used instead.',
    cautious:
      'Salt lowers the point at which water freezes. That is why it is put on roads in winter. In very hard frost it no longer works, and grit is used instead.',
    bold: 'Winter roads are salted because salty water needs more cold to turn to ice. Once the frost gets too severe for that trick, crews switch to grit.',
    careless:
      'That is why grit stops working. Salt freezes the water on roads. In winter the temperature is used instead.',
  },
]

export const exampleSystems = ['cautious', 'bold', 'careless'] as const
