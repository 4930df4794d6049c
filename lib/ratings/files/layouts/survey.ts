import { findColumns, type Mapping, matchRoles, quotedList, type Roles } from '../../../formats/roles'
import { filledCells } from '../../../formats/sample'
import { ratingRoles } from '../rating-roles'
import { contentTest, isDate, scoreIn } from '../score-cell'
import { headerSplitter, likelyPattern } from './header-pattern'
import { wordsOf } from './likely-scores'
import type { Plan, SampledSheet, ScoreColumn, ShapeOptions } from './plan'

/** In a survey, a header such as "text" or "rating" is a question. */
export const surveyRoles = {
  rater: { names: [...ratingRoles.rater.names, 'response id', 'respondent id', 'respondent'] },
  system: {},
  criterion: {},
} satisfies Roles

const OTHER_RATER_NAMES = [
  'response id',
  'respondent id',
  'email address',
  'email',
  'username',
  'name',
  'your name',
  'id',
]

/** What Qualtrics, Google Forms, Microsoft Forms and LimeSurvey record of a response. */
const RECORDED =
  /^((start|end|recorded) ?date|status|ip ?address|progress|duration.*|finished|response (id|set|type)|recipient .*|external (data )?reference|location .*|distribution channel|user language|q recaptcha score|q relevant id.*|timestamp|zeitstempel|(start|completion|last modified) time|submitdate|lastpage|seed|total score|total points|(prolific p|study |session |random ?)?id|e ?mail( address)?|name|username|unnamed 0)$|(first click|last click|page submit|click count)$/

/** What researchers ask of the raters themselves. */
const ABOUT_RATERS =
  /^(what is )?(your )?(age|alter|gender|sex|geschlecht|education|country|nationality|native( language| speaker)?|l1|(year of )?birth( year)?|condition|group|list)$|^(i )?consent|^attention|^attn|^(any )?(other |further )?(comments?|feedback)|(completion|survey) code$/
const ASKS_OF_RATERS =
  /your (age|gender|sex|(native|first) language|mother tongue|prolific|worker id)|how old are you|are you a native|(you|i) (consent|agree to (take part|participate))|attention check/
const NUMBERS_RATERS =
  /^(participant|subject|subj|respondent|rater|annotator|worker|pid|vp)( (id|no|nr|number|code|name))?$/

const MOST_ITEM_CHARACTERS = 200

export const isRecorded = (header: string): boolean =>
  RECORDED.test(wordsOf(header)) || /_DO(_|$)|_TEXT$|^SC\d+$/.test(header)

/** The columns of a survey that hold ratings, as their names and first cells suggest. */
export function surveyColumns(sheet: SampledSheet, taken: number[], options: ShapeOptions): number[] {
  const { headers, sample, wording = [] } = sheet
  const contentOf = contentTest(options)
  const questions = [...headers.keys()].filter((at) => {
    const [words, asked] = [headers[at], wording[at] || headers[at]].map(wordsOf)
    const isAboutRater = ABOUT_RATERS.test(words) || NUMBERS_RATERS.test(words) || ASKS_OF_RATERS.test(asked)
    const isOther =
      isRecorded(headers[at]) || isAboutRater || taken.includes(at) || (words === 'column 1' && !options.noHeader)
    const cells = filledCells(sample, at)
    // A quiz in Google Forms has a total, as in "3 / 5".
    return !isOther && !(at === 0 && cells.some(isDate)) && !cells.some((cell) => /^[\d.]+ \/ \d+$/.test(cell))
  })
  const contents = questions.map((at) => contentOf(filledCells(sample, at)))
  const inWords = !contents.includes('scores') || [...(options.kinds?.values() ?? [])].some((kind) => kind !== 'scale')
  if (inWords) return questions
  // Where the same words answer many questions, a number such as the years of study must not pass for the ratings.
  const [words, scores] = (['words', 'scores'] as const).map((kind) =>
    questions.filter((_, at) => contents[at] === kind),
  )
  const vocabulary = new Set(words.flatMap((at) => filledCells(sample, at)))
  const isWorded = !options.labels?.size && words.length > 2 * scores.length + 1 && vocabulary.size <= 12
  // A rating that a spreadsheet turned into a date stays, to be refused with its line.
  const isDamaged = (at: number) => filledCells(sample, at).some((cell) => isDate(cell) && cell.length < 8)
  return questions.filter((at) => (isWorded ? !scores.includes(at) : !words.includes(at) || isDamaged(at)))
}

/** Columns whose scores all lie far above those of most others, as an age or a code does. */
function outliers({ sample }: SampledSheet, columns: number[]): number[] {
  const scores = columns.map((at) => filledCells(sample, at).map(scoreIn).filter(Number.isFinite))
  const highest = scores.flatMap((each) => (each.length > 0 ? [Math.max(...each)] : [])).sort((a, b) => a - b)
  const usual = highest[Math.floor(highest.length * 0.7)]
  if (highest.length < 4 || usual > 10) return []
  return columns.filter(
    (_, at) => scores[at].length > 1 && Math.min(...scores[at]) > 15 && new Set(scores[at]).size > 1,
  )
}

function raterColumn({ headers, sample }: SampledSheet, chosen: Mapping): string {
  if (chosen.rater !== undefined) return chosen.rater
  const named = matchRoles(headers, { rater: surveyRoles.rater }).positions.rater
  const numbered = [...headers.keys()].filter((at) => NUMBERS_RATERS.test(wordsOf(headers[at])))
  const candidates = [named ?? [], numbered, ...OTHER_RATER_NAMES.map((name) => findColumns(headers, name))].flat()
  const at = candidates.find((each) => filledCells(sample, each).length === sample.length)
  return at === undefined ? '' : `#${at + 1}`
}

/** A row per rater and a column per text. Without a column that names them, each row is a rater of its own. */
export function planSurvey(sheet: SampledSheet, chosen: Mapping, options: ShapeOptions, listed?: number[]): Plan {
  const { headers } = sheet
  const columns = { ...chosen, rater: raterColumn(sheet, chosen) }
  const taken = Object.values(matchRoles(headers, surveyRoles, columns).positions)
  const split = options.pattern ? headerSplitter(options.pattern) : undefined
  const likely = surveyColumns(sheet, taken, options).filter((at) => !split || split(headers[at]))
  const far = listed ? [] : outliers(sheet, likely)
  const found = listed ?? likely.filter((at) => !far.includes(at))

  const answers = found.map((at): ScoreColumn => {
    const fields = split?.(headers[at])
    const item = fields?.item ?? (fields ? '1' : headers[at])
    const short = item.slice(0, MOST_ITEM_CHARACTERS).toWellFormed()
    // Forms often ask the same question of each text.
    const isAmbiguous = short !== item || headers.indexOf(headers[at]) !== headers.lastIndexOf(headers[at])
    return { ...fields, at, item: isAmbiguous ? `${short} (column ${at + 1})` : item }
  })
  const leftOut = [...headers.keys()].filter((at) => !found.includes(at) && !taken.includes(at))
  const questions = leftOut.map((at) => headers[at]).filter((header) => !isRecorded(header))
  const unfit = split && found.find((at) => !split(headers[at]))
  const cause =
    unfit !== undefined
      ? `the header ${quotedList([headers[unfit]])} does not fit the pattern.`
      : `no column ${split ? 'both fits the pattern and ' : ''}holds ratings. The columns are ${quotedList(headers)}.`
  const likelyShape = split ? undefined : likelyPattern(found.map((at) => headers[at]))
  const warnings = [
    ...(questions.length > 0 && !listed ? [`these columns were not read as ratings: ${quotedList(questions)}.`] : []),
    ...(likelyShape
      ? [`each column was read as an item of its own. The pattern ${likelyShape} would split their headers.`]
      : []),
  ]
  return {
    columns,
    answers,
    kind: options.kinds?.get('') ?? 'scale',
    leftOut,
    warnings,
    problem: found.length === 0 || unfit !== undefined ? { cause } : undefined,
  }
}
