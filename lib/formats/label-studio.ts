import { z } from 'zod'
import { spanFields } from './label-studio-spans'
import { peek } from './peek'
import { quoted } from './place'
import { plainName, quotedList } from './roles'
import type { SheetContext } from './sheet'
import type { JsonRecord } from './split-json'

type Fields = Record<string, unknown>

const name = z.union([z.string(), z.number()])
/** A value that is null, or of a shape that belongs to another control, must not cost the rest of the task. */
const loose = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined)

const result = z.object({
  id: loose(name),
  type: loose(z.string()),
  from_name: loose(z.string()),
  to_name: loose(z.string()),
  value: loose(
    z.object({
      rating: loose(name),
      number: loose(name),
      choices: loose(z.array(name)),
      taxonomy: loose(z.array(z.array(name))),
      text: loose(z.union([z.string(), z.array(z.string())])),
      selected: loose(z.string()),
      ranker: loose(z.record(z.string(), z.array(name))),
      labels: loose(z.array(z.string())),
      start: loose(z.number()),
      end: loose(z.number()),
    }),
  ),
})
export type Result = z.output<typeof result>

const annotation = z.object({
  completed_by: loose(z.union([name, z.object({ id: loose(name), email: loose(z.string()) })])),
  was_cancelled: loose(z.boolean()),
  result: z.array(result.catch({})).nullable(),
})

const task = z.object({
  id: loose(name),
  data: z.record(z.string(), z.unknown()),
  annotations: z
    .array(annotation)
    .nullable()
    .transform((all) => all ?? []),
})
type Task = z.output<typeof task>

const taskIn = (value: unknown): Task | undefined =>
  typeof value === 'object' && value !== null && 'annotations' in value ? task.safeParse(value).data : undefined

export const isLabelStudioTask = (value: unknown): boolean => taskIn(value) !== undefined

const isSpan = ({ value }: Result) => value?.labels !== undefined && value.start !== undefined
const resultsOf = ({ annotations }: Task) => annotations.flatMap((annotation) => annotation.result ?? [])

const OUTPUT_KEY =
  /^((system)?output(text)?|paraphrase|hyp(othesis)?|prediction|candidate|generat(ed|ion)|rewrite|simplifi(ed|cation)|target|tgt|(sentence|text|question)2)$/
const FIRST_SYSTEM_KEY = /^((system|model|sys)[a1]|leftsystem|systemleft)$/
const READ_TYPES = /^(rating|number|choices|taxonomy|textarea|pairwise|ranker|labels)$/

/** What the first tasks show of a project, since an export does not hold its configuration. */
interface Project {
  /** The controls that mark spans. Whoever marked none with one found no error. */
  spanControls: Set<string>
  /** Keys of the uploaded data that get another name, as they would be taken for an answer, or hold the rated text. */
  rename(key: string): string
  /** Fields that every row gets, unless its data has them. */
  sides: Fields
}

function projectOf(tasks: Task[], { file, warn }: SheetContext): Project {
  const results = tasks.flatMap(resultsOf)
  const keys = [...new Set(tasks.slice(0, 100).flatMap(({ data }) => Object.keys(data)))]
  const spans = results.filter(isSpan)
  const pairwise = results.some(({ value }) => value?.selected)
  const compares = pairwise || results.some(({ value }) => value?.ranker)
  const reserved = [
    ...['rater', 'criterion', 'criterionkind', 'score'],
    ...(spans.length > 0 ? ['side', 'start', 'end', 'category', 'severity', 'weight'] : []),
    ...(compares ? ['choice', 'winner', 'preference', 'preferred', 'rank', 'screen', 'position'] : []),
  ]
  const names = new Map<string, string>()
  if (spans.length > 0 && !keys.some((key) => OUTPUT_KEY.test(plainName(key)))) {
    const marked = keys.filter((key) => spans.some(({ to_name }) => to_name === key))
    const text = marked.findLast((key) => !/^(source|src|original)/i.test(key)) ?? (keys.length === 1 ? keys[0] : '')
    names.set(text, 'output')
  }
  const namesSystems = keys.some((key) => FIRST_SYSTEM_KEY.test(plainName(key)))
  if (pairwise) {
    const other = (key: string) => key.replace(/1$/, '2').replace(/a$/, 'b').replace(/A$/, 'B').replace('left', 'right')
    const twins = keys.filter((key) => other(key) !== key && keys.includes(other(key)))
    const texts = twins.filter((key) => !FIRST_SYSTEM_KEY.test(plainName(key)) && !/id/i.test(key))
    if (texts.length === 1) names.set(texts[0], 'output_a').set(other(texts[0]), 'output_b')
  }
  const unnamed = pairwise && !namesSystems
  if (unnamed)
    warn(`${file}: the tasks have no "system_a" and "system_b", so the systems are called "left" and "right".`)
  return {
    spanControls: new Set(spans.map(({ from_name = 'errors' }) => from_name)),
    rename: (key) => names.get(key) ?? (reserved.includes(plainName(key)) ? `data.${key}` : key),
    sides: unnamed ? { system_a: 'left', system_b: 'right' } : {},
  }
}

const listItem = z.looseObject({ id: name })

/** A ranking gives a row for each entry of the list. Entries that were sorted into buckets get the bucket as a label. */
function rankerFields(ranker: Record<string, (string | number)[]>, { id, data }: Task): Fields[] {
  const lists = Object.entries(ranker).filter(([bucket]) => bucket !== '_')
  const isRanking = Object.keys(ranker).length === 1
  const [key, list] = Object.entries(data).find(([, value]) => Array.isArray(value) && value[0]?.id !== undefined) ?? []
  const entries = z.array(listItem).safeParse(list).data ?? []
  return lists.flatMap(([bucket, ids]) =>
    ids.map((entryId, rank) => {
      const position = entries.findIndex((entry) => String(entry.id) === String(entryId))
      const { system, model, body, text, html, title } = entries[position] ?? ({} as Fields)
      const answer = isRanking
        ? { criterion_kind: 'comparison', score: rank + 1, screen: id, position: position < 0 ? '' : position + 1 }
        : { criterion_kind: 'category', score: bucket }
      return {
        ...(key && { [key]: '' }),
        system: system ?? model ?? entryId,
        output: body ?? text ?? html ?? title,
        ...answer,
      }
    }),
  )
}

function answerFields({ value = {} }: Result, task: Task): Fields[] {
  const { rating, number, taxonomy, text, selected, ranker } = value
  const choices = value.choices?.map(String) ?? taxonomy?.map((path) => path.join(' > '))
  if ((rating ?? number) !== undefined) return [{ criterion_kind: 'scale', score: rating ?? number }]
  if (choices?.length) return [{ criterion_kind: 'category', score: choices }]
  if (Array.isArray(text)) return [{ criterion_kind: 'text', score: text.join('\n') }]
  if (selected === 'left' || selected === 'right') return [{ criterion_kind: 'comparison', score: selected }]
  return ranker ? rankerFields(ranker, task) : []
}

/**
 * Turns the tasks of Label Studio's JSON export into a record for each answer, with the columns of a ratings file.
 * Other records pass unchanged.
 */
export async function labelStudioRows(
  stream: AsyncIterable<JsonRecord>,
  context: SheetContext,
): Promise<{ isExport: boolean; records: AsyncIterable<JsonRecord> }> {
  const taskOf = (record: JsonRecord) => ('value' in record ? taskIn(record.value) : undefined)
  const LOOK_AHEAD = 5000
  const sizeOf = (record: JsonRecord) =>
    'value' in record && taskOf(record) ? 1 + JSON.stringify(record.value).length / 10_000 : LOOK_AHEAD / 2
  const { head, all } = await peek(stream, LOOK_AHEAD, sizeOf)
  const tasks = head.flatMap((record) => taskOf(record) ?? [])
  if (tasks.length === 0) return { isExport: false, records: all }

  const { file, warn } = context
  const { spanControls, rename, sides } = projectOf(tasks, context)
  const unread = new Set<string>()
  let [skipped, unweighed] = [0, 0]

  function rowsOf(task: Task, results: Result[]): Fields[] {
    const rows: Fields[] = []
    const unmarked = new Set(spanControls)
    const texts = Object.fromEntries(Object.entries(task.data).map(([key, value]) => [rename(key), value]))
    const output = Object.keys(texts).find((key) => OUTPUT_KEY.test(plainName(key)))
    for (const each of results) {
      const criterion = each.from_name ?? (isSpan(each) ? 'errors' : 'score')
      if (isSpan(each)) {
        if (!spanControls.has(criterion)) {
          spanControls.add(criterion)
          warn(`${file}: ${quoted(criterion)} marks its first span far down, and the texts above do not count for it.`)
        }
        unmarked.delete(criterion)
        const attached = results.filter((other) => other !== each && other.id !== undefined && other.id === each.id)
        const span = spanFields(each, attached, texts, output)
        if (!span.severity) unweighed++
        rows.push({ criterion, criterion_kind: 'spans', score: '', ...span })
      } else if (!READ_TYPES.test(each.type ?? 'rating')) {
        unread.add(each.from_name ?? each.type!)
      } else if (each.value?.start === undefined) {
        // An answer with offsets of its own is about one span, and was read with it.
        rows.push(...answerFields(each, task).map((fields) => ({ criterion, ...fields })))
      }
    }
    const flawless = [...unmarked].map((criterion) => ({ criterion, criterion_kind: 'spans', score: '' }))
    return [...rows, ...flawless].map((row) => ({ id: task.id, ...sides, ...texts, ...row }))
  }

  async function* records(): AsyncGenerator<JsonRecord> {
    for await (const record of all) {
      const task = taskOf(record)
      // A task that nobody has opened may have no annotations at all.
      const isDamaged = 'value' in record && Object.hasOwn(Object(record.value), 'annotations')
      if (!task && (isDamaged || 'broken' in record))
        yield 'broken' in record
          ? record
          : { line: record.line, broken: 'the task’s data or annotations are not as Label Studio writes them.' }
      for (const { completed_by: who, was_cancelled, result } of task?.annotations ?? []) {
        const rater = typeof who === 'object' ? who.email || who.id : who
        if (was_cancelled) skipped++
        else for (const row of rowsOf(task!, result ?? [])) yield { line: record.line, value: { ...row, rater } }
      }
    }
    if (skipped > 0) warn(`${file}: annotations that were skipped in Label Studio were left out (${skipped}).`)
    if (unweighed > 0) warn(`${file}: spans that are not marked minor, major or critical weigh 1 each (${unweighed}).`)
    if (unread.size > 0)
      warn(`${file}: answers of a kind that cannot be read were left out: ${quotedList([...unread])}.`)
  }
  return { isExport: true, records: records() }
}

/**
 * In its CSV and JSON-MIN exports, a star rating is the cell `[{"rating": 4}]`, and several choices are
 * `{"choices": […]}`. Any other cell stays as it is.
 */
export function labelStudioCell(cell: string): string {
  const [, number] = /^\[?\{"(?:rating|number)": ?(-?[\d.]+|null)\}\]?$/.exec(cell) ?? []
  return number?.replace('null', '') ?? /^\{"choices": ?(\[.*\])\}$/s.exec(cell)?.[1] ?? cell
}
