import type { Labelled } from './details'
import { judgeEach, type JudgeKind, ONE_TEXT, promptOf, unreadable } from './judge-kind'
import { choicesOf, type JudgeOptions } from './options'

function promptFor(options: JudgeOptions): string {
  const list = choicesOf(options.choices).map(({ label, hint }) => `- ${label}${hint ? ` (${hint})` : ''}`)
  const wanted = options.several ? 'every label of this list that applies, one a line,' : 'one label of this list'
  return promptOf(options, ONE_TEXT, `${list.join('\n')}\n\nAnswer with ${wanted} and nothing else.`)
}

/** Bullets, bold type, quotation marks and the word that announces an answer. */
const DRESSING = /^(?:[\s*_`"'“”„[•]|-\s|\d+[.)]\s|(?:final )?(?:answer|labels?|category|antwort)\**:)*/
const AFTER_LABEL = /^\s*(?:$|[^\p{L}\p{M}\p{N}\s'’-]|['’-](?!\p{L})|and\s)/u
const BETWEEN_LABELS = /^[*_`"'“”]*\s*(?:[,;/]\s*(?:and\s)?|and\s)/

/**
 * The labels with which the reply's lines begin, in the question's order. A label must end at punctuation, so
 * "No changes were made" does not say "no", and "not acceptable" does not say "acceptable".
 */
export function labelsIn(reply: string, labels: string[]): string[] {
  const longestFirst = labels.toSorted((a, b) => b.length - a.length)
  const leading = (text: string) =>
    longestFirst.find((label) => {
      const wanted = label.toLowerCase()
      return text.startsWith(wanted) && AFTER_LABEL.test(text.slice(wanted.length))
    })
  const found = new Set<string>()
  for (const line of reply.normalize().toLowerCase().split('\n')) {
    for (let rest: string | undefined = line.trim(); rest !== undefined;) {
      // A label may itself begin with a sign, as "-1" does.
      const text: string = leading(rest) ? rest : rest.replace(DRESSING, '')
      const label = leading(text)
      if (label === undefined) break
      found.add(label)
      const after = text.slice(label.toLowerCase().length)
      rest = BETWEEN_LABELS.test(after) ? after.replace(BETWEEN_LABELS, '') : undefined
    }
  }
  return labels.filter((label) => found.has(label))
}

const labelsOf = ({ choices }: JudgeOptions): string[] => choicesOf(choices).map(({ label }) => label)

/** The answer is in words. Tables and filters need a number, which is 1 if the first label was chosen. */
export const categoryJudge: JudgeKind = {
  traits: (options) => ({
    label: `LLM judge, share of “${labelsOf(options)[0]}”`,
    description: 'How often a chat model chose the first label of its question. It never counts as a rater.',
    range: [0, 1],
  }),
  settings: (options) => ({ kind: 'category', 'share-of': labelsOf(options)[0], prompt: promptFor(options) }),
  judge(pairs, options, ask) {
    const offered = labelsOf(options)
    return judgeEach(pairs, options, ask, {
      prompt: promptFor(options),
      read(reply) {
        const labels = labelsIn(reply, offered)
        if (labels.length === 0 || (labels.length > 1 && !options.several)) {
          return unreadable(options.several ? 'label of the question' : 'single label of the question', reply)
        }
        return { counts: [Number(labels[0] === offered[0])], detail: { labels } satisfies Labelled }
      },
    })
  },
}
