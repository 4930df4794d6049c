import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { formatSignature } from '../../signature'
import { baseLanguage } from '../../text/language'
import { splitWords } from '../../text/normalize'
import type { ListedMetric } from '../listed-metric'
import type { Mark, Marked } from '../marks'
import type { Finding, MetricContext } from '../metric'
import { meanScore } from '../system-score'
import { checkText } from './language-tool'

const options = z.strictObject({
  style: z
    .boolean()
    .default(false)
    .meta({ title: 'Count style and typography' })
    .describe('Also count findings about style, spacing and the form of quotes and dashes.'),
})
type Options = z.output<typeof options>

const PARALLEL_REQUESTS = 4
const MOST_NAMED = 5
const STYLE = new Set(['style', 'register', 'whitespace', 'locale-violation'])
const isStyle = ({ id, issueType }: { id: string; issueType: string }) =>
  STYLE.has(issueType) || /QUOTE|ANFUEHRUNG|DASH|STRICH(?!PUNKT)|LEERZEICHEN/.test(id)

/** Without a region, LanguageTool checks no spelling. */
const withRegion = (lang: string) => ({ en: 'en-US', de: 'de-DE', pt: 'pt-PT' })[lang] ?? lang

const pairScore = ([findings, words]: number[]) => Math.max(0, 1 - findings / words)

/** The tag to check by. For a region that the server lacks, such as `es-MX`, that is the language's default. */
async function findLanguage({ lang, signal, onNotice }: MetricContext<Options>) {
  let known = withRegion(lang)
  let checked = await checkText('1', known, signal)
  if ('refusal' in checked && checked.unknownLanguage && baseLanguage(lang) !== lang) {
    known = withRegion(baseLanguage(lang))
    checked = await checkText('1', known, signal)
    if (!('refusal' in checked))
      onNotice?.(`LanguageTool has no rules for ${lang}, so it checks by those for ${known}.`)
  }
  if ('refusal' in checked) throw new ParaPanelError('unavailable', checked.refusal)
  return { lang: known, languagetool: checked.software.version }
}

async function checkOutput(text: string, lang: string, { options, signal }: MetricContext<Options>): Promise<Finding> {
  const words = splitWords(text).length
  if (words === 0) return { counts: null, note: 'The output is empty.' }
  const checked = await checkText(text, lang, signal)
  if ('refusal' in checked) return { counts: null, note: checked.refusal }
  if (checked.warnings?.incompleteResults) return { counts: null, note: 'LanguageTool checked only part of the text.' }
  const marks = checked.matches
    .filter(({ rule }) => options.style || !isStyle(rule))
    .map(({ offset: start, length, message, rule, replacements: [better] }): Mark => {
      const end = start + length
      const kind = rule.issueType === 'misspelling' ? 'spelling' : 'grammar'
      return {
        side: 'output',
        start,
        end,
        text: text.slice(start, end),
        kind,
        message: better ? `${message} → ${better.value}` : message,
      }
    })
  if (marks.length === 0) return { counts: [0, words] }
  const named = marks.slice(0, MOST_NAMED).map((mark) => `“${mark.text}”: ${mark.message}`)
  if (marks.length > MOST_NAMED) named.push(`and ${marks.length - MOST_NAMED} more`)
  return { counts: [marks.length, words], note: named.join('; '), detail: { marks } satisfies Marked }
}

/** The German-paraphrase paper gives no formula. Ours is one minus findings per word, so 1 is clean, as in its table. */
export const grammar: ListedMetric<Options> = {
  name: 'grammar',
  label: 'Grammar',
  description: 'One minus the spelling and grammar faults per word that LanguageTool finds in the output. 1 is clean.',
  measures: 'fluency',
  more: 'higher',
  range: [0, 1],
  needs: 'service',
  readsAsWritten: true,
  options,
  async signature(context) {
    return formatSignature('grammar', 1, { ...(await findLanguage(context)), style: context.options.style })
  },
  async count(pairs, context) {
    const { lang } = await findLanguage(context)
    const findings = new Map<string, Finding>()
    const waiting = [...new Set(pairs.map(({ output }) => output))]
    const work = async () => {
      for (let text; (text = waiting.pop()) !== undefined;) findings.set(text, await checkOutput(text, lang, context))
    }
    await Promise.all(Array.from({ length: PARALLEL_REQUESTS }, work)).finally(() => waiting.splice(0))
    return pairs.map(({ output }) => findings.get(output)!)
  },
  pairScore,
  systemScore: meanScore(pairScore),
}
