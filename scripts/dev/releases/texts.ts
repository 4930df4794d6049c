/** Invented reports, each with two rewrites. The bakery's second copies its source, and the ferry's two are equal. */
const reports: Record<string, [source: string, careful: string, hasty: string]> = {
  bridge: [
    'The footbridge at Elm Lock closed on Monday. Engineers found rust in 14 bolts. It should reopen in May.',
    'After rust was found in 14 of its bolts, the Elm Lock footbridge shut on Monday. May is the date for reopening.',
    'It should reopen in May. The footbridge closed. Engineers found 40 bolts.',
  ],
  bakery: [
    'The bakery on Mill Street sold out by nine. Its owner had baked only sixty loaves. She promised more for Friday.',
    'Sixty loaves were all that the Mill Street bakery had, and by nine they were gone. Friday will bring more.',
    'The bakery on Mill Street sold out by nine. Its owner had baked only sixty loaves. She promised more for Friday.',
  ],
  ferry: [
    'Fog kept the ferry in port all morning. About 200 people waited. The first crossing left at two.',
    'Some 200 people waited while fog held the ferry in port. It first sailed at two.',
    'Some 200 people waited while fog held the ferry in port. It first sailed at two.',
  ],
  '007': [
    'Das Café „Zur Mühle“ öffnet wieder. Drei Monate lang war es geschlossen. Die Küche ist neu.',
    'Nach drei Monaten öffnet das Café „Zur Mühle“ wieder, mit neuer Küche.',
    'Die Küche ist neu. Das Café bleibt drei Monate geschlossen.',
  ],
  library: [
    'The library now lends tools, such as drills & saws.\nMembers pay nothing. Loans rose by 30% in a year.',
    'Drills, saws and other tools can now be borrowed free by library members.\nIn one year, loans grew 30%.',
    '=30% more, says the "library", <b>and</b> members pay for drills.',
  ],
  orchard: [
    'A late frost struck the orchards in the valley. Growers lit candles between the trees. Half of the blossom survived.',
    'Growers in the valley saved half of their blossom from a late frost by burning candles among the trees.',
    'A late frost struck the orchards in the valley. Growers lit trees. None of the blossom survived.',
  ],
}

export const pairsFile = Buffer.from(
  Object.entries(reports)
    .flatMap(([item, [source, careful, hasty]]) => [
      JSON.stringify({ item, system: 'careful', source, output: careful }),
      JSON.stringify({ item, system: 'hasty', source, output: hasty }),
    ])
    .join('\n'),
)

/** Simulated ratings of the same texts, as if made elsewhere. Every seventh is missing. */
export const ratingsFile = Buffer.from(
  Object.entries(reports)
    .flatMap(([item, [source, careful, hasty]]) =>
      ['simulated-a', 'simulated-b', 'simulated-c'].flatMap((rater) => [
        { item, system: 'careful', source, output: careful, rater, least: 3 },
        { item, system: 'hasty', source, output: hasty, rater, least: 1 },
      ]),
    )
    .filter((_, at) => at % 7 !== 6)
    .map(({ least, ...row }, at) => JSON.stringify({ ...row, criterion: 'meaning', score: least + ((at * at) % 3) }))
    .join('\n'),
)
