import { text } from 'node:stream/consumers'
import type { MinedPair } from '@/inference/mining/find-pairs'
import { plainForm } from '@/inference/text/normalize'
import { readTexts } from '@/lib/formats/read-texts'
import { print } from '../../../cli/terminal/output'
import { formatTable } from '../../../cli/terminal/table'

// Reads `parapanel mine --json` from standard input. In the corpus that the argument names, line k of the article
// `arp/X` paraphrases line k of `ar/X`.

const THRESHOLDS = [0.75, 0.8, 0.85, 0.9, 0.92, 0.935, 0.95, 0.97]

const lines = new Map<string, string[]>()
for await (const article of readTexts(process.argv[2])) lines.set(article.id, article.text.split('\n').map(plainForm))

const known = [...lines]
  .filter(([id]) => id.startsWith('ar/'))
  .flatMap(([id, own]) => own.map((line, at) => [line, lines.get(id.replace('ar/', 'arp/'))?.[at] ?? line]))
  .filter(([first, second]) => first !== second)

/** The known pairs that hold the two sentences. A line may have several sentences, and may recur in other articles. */
function answersOf({ source, output }: MinedPair): number[] {
  const [a, b] = [plainForm(source), plainForm(output)]
  return known.flatMap(([first, second], at) =>
    (first.includes(a) && second.includes(b)) || (first.includes(b) && second.includes(a)) ? [at] : [],
  )
}

const { pairs }: { pairs: MinedPair[] } = JSON.parse(await text(process.stdin))
const judged = pairs.map((pair) => ({ cosine: pair.cosine, answers: answersOf(pair) }))
const rows = THRESHOLDS.map((threshold) => ({ threshold, found: judged.filter(({ cosine }) => cosine >= threshold) }))
await print(`${known.length} known pairs\n`)
await print(
  formatTable(rows, [
    { header: 'threshold', value: ({ threshold }) => threshold, digits: 3 },
    { header: 'pairs', value: ({ found }) => found.length },
    {
      header: 'precision',
      value: ({ found }) => found.filter(({ answers }) => answers.length > 0).length / found.length,
      digits: 3,
    },
    {
      header: 'recall',
      value: ({ found }) => new Set(found.flatMap(({ answers }) => answers)).size / known.length,
      digits: 3,
    },
  ]),
)
