interface Marked {
  to_name?: string
  value?: { start?: number; end?: number; text?: string | string[]; labels?: string[]; choices?: (string | number)[] }
}

/** The usual weights of MQM. */
const WEIGHTS: Record<string, number> = { neutral: 0, minor: 1, major: 5, critical: 25 }
const SEVERITY = /(?<![a-z])(neutral|minor|major|critical)(?![a-z])/i

/** Label Studio spells a line break in the marked words as a backslash and an n. */
const same = (a: string, b: string) => a.replace(/\\n|\s/g, '') === b.replace(/\\n|\s/g, '')

/**
 * Label Studio counts code points, but before 2022 it counted UTF-16 units, in which an emoji is two. The marked words,
 * which it saves too, tell which it was, and in which text they stand.
 */
function offsetsIn(text: unknown, { start = 0, end = 0, text: words }: NonNullable<Marked['value']>) {
  if (typeof text !== 'string' || typeof words !== 'string') return undefined
  if (same([...text].slice(start, end).join(''), words)) return { start, end }
  const points = (offset: number) => [...text.slice(0, offset)].length
  return same(text.slice(start, end), words) ? { start: points(start), end: points(end) } : undefined
}

/**
 * The columns of a marked span. Its severity and category come from its labels, and from the choices `attached` to it.
 * `output` is the key of the rated text among the task's `texts`.
 */
export function spanFields(
  { to_name = '', value = {} }: Marked,
  attached: Marked[],
  texts: Record<string, unknown>,
  output = '',
): { side: string; start?: number; end?: number; severity: string; category: string; weight: number } {
  const labels = [...(value.labels ?? []), ...attached.flatMap((each) => each.value?.choices ?? [])].map(String)
  const severity = SEVERITY.exec(labels.join(' '))?.[1].toLowerCase() ?? ''
  const categories = labels.map((label) => label.replace(SEVERITY, '').replace(/^[-\s/:_()]+|[-\s/:_()]+$/g, ''))

  // The name of a text in the configuration is often, but not always, its key in the data.
  const keys = Object.hasOwn(texts, to_name) ? [to_name] : [output, ...Object.keys(texts)]
  const key = keys.find((each) => offsetsIn(texts[each], value)) ?? keys[0]
  const { start, end } = offsetsIn(texts[key], value) ?? value
  const side = output && key !== output ? 'source' : 'output'
  return { side, start, end, severity, category: categories.filter(Boolean).join(', '), weight: WEIGHTS[severity] ?? 1 }
}
