import { isMissingWord } from '../../formats/parse-number'
import type { Evaluation } from '../evaluation'
import { fileKinds, statedFor, type FileKind } from '../files/kinds/list'
import { DEFAULT_CRITERION, type OpenRatings, type RatingOptions } from '../files/read-ratings'
import { contentTest, foldedWords, isDate, missingTest, scoreIn } from '../files/score-cell'

interface PreviewedCriterion {
  name: string
  kind: FileKind
  words: string[]
  /** It is answered in words, and nobody has said whether they have an order. */
  undecided: boolean
}

const MOST = { criteria: 100, words: 30, characters: 200 }

/** The criteria of a file's first rows, even where their answers cannot be read yet. */
export function previewCriteria(
  { table, plan }: OpenRatings,
  options: RatingOptions,
  read?: Evaluation,
): PreviewedCriterion[] {
  const { sample, positions } = table
  const found = new Map<string, { kind: FileKind; cells: string[] }>()
  for (const row of sample.slice(0, Math.ceil(20_000 / plan.answers.length))) {
    const written = fileKinds.find((kind) => kind === row[positions.criterion_kind ?? -1])
    for (const { at, criterion = row[positions.criterion ?? -1] || DEFAULT_CRITERION, kind } of plan.answers) {
      if (!found.has(criterion)) found.set(criterion, { kind: written ?? kind ?? plan.kind, cells: [] })
      found.get(criterion)!.cells.push(row[at] ?? '')
    }
  }
  for (const { name, kind } of read?.criteria ?? []) found.set(name, { cells: found.get(name)?.cells ?? [], kind })

  const isMissing = missingTest(options.missing)
  return [...found].slice(0, MOST.criteria).map(([name, { kind, cells }]) => {
    const stated = statedFor(name, options.kinds) ?? (kind === 'text' ? options.kinds?.get('') : undefined)
    const isWord = (cell: string) =>
      /\p{L}/u.test(cell) && Number.isNaN(scoreIn(cell)) && !isDate(cell) && !isMissing(cell)
    const inWords = contentTest({ missing: options.missing })(cells) === 'words'
    const all = [...new Map(cells.filter(isWord).map((cell) => [foldedWords(cell), cell])).values()]
    const areFew = inWords && all.length <= MOST.words && all.every(({ length }) => length <= MOST.characters)
    const words = areFew && all.some((word) => !isMissingWord(word)) ? all : []
    const isSaid = stated || options.kinds?.has('') || options.labels?.has('') || statedFor(name, options.labels)
    return { name, kind: stated ?? kind, words, undecided: kind === 'scale' && words.length > 0 && !isSaid }
  })
}
