import type { ComparisonForm } from '@/core/questions/comparison'
import { screenTypes } from '@/core/questions/question'
import { listOf, plural } from '../../stats/format'
import { screenSize } from '../../studies/choose-comparisons'
import type { Design } from '../../studies/design'
import { practiceTries } from '../../studies/practice-tries'
import { samplingInWords } from './sampling'

type Sentence = string | false | undefined

function comparisonInWords(design: Design, form: ComparisonForm): string {
  const size = screenSize(design, form)
  const task = {
    pair: 'compared two outputs of a source at a time',
    'best-worst': `picked the best and the worst of up to ${size} outputs of a source`,
    ranking: `ranked up to ${size} outputs of a source at a time`,
  }[form]
  return `Raters ${task}, without system names, and with positions balanced over systems and raters.`
}

function pairingInWords({ comparisons = {} }: Design): string {
  const { baseline, screensPerSource } = comparisons
  if (screensPerSource === undefined)
    return baseline ? `On each source, every system met ${baseline}.` : 'On each source, every two systems met.'
  const who = baseline ? `all systems met ${baseline}` : 'all pairs of systems met'
  return `A source had at most ${plural(screensPerSource, 'comparison screen')}, chosen so that ${who} about equally often.`
}

function screensInWords(design: Design): Sentence[] {
  const types = screenTypes(design.criteria)
  const forms = [...new Set(types.flatMap(({ form }) => form ?? []))]
  const singly = types.filter(({ form }) => form === null)
  const raters = forms.length > 0 ? 'For the other criteria, they' : 'Raters'
  const layout =
    design.layout === 'side-by-side' && singly.some(({ showsSource }) => showsSource)
      ? 'a source with all its outputs side by side'
      : 'one text at a time'
  return [
    ...forms.map((form) => comparisonInWords(design, form)),
    singly.length > 0 && `${raters} saw ${layout}, in shuffled order and without system names.`,
    forms.length > 0 && pairingInWords(design),
    types.some(({ showsSource }) => !showsSource) && 'Nobody rated a text alone after seeing its source.',
  ]
}

function extrasInWords({ showReferences, context = [] }: Design): Sentence[] {
  return [
    showReferences &&
      `The references were shown ${showReferences === 'always' ? 'on every screen' : 'with the source'}.`,
    context.length > 0 &&
      `As context, raters saw: ${listOf(
        context.map(({ column, label = column }) => label),
        Infinity,
      )}.`,
  ]
}

function identicalInWords({ comparisons, criteria }: Design): string {
  const start = 'Identical outputs of several systems for one source were'
  if (comparisons?.showIdentical) return `${start} shown as separate texts.`
  const ties = criteria.some(({ kind }) => kind === 'comparison')
    ? ' They tie with each other without being shown.'
    : ''
  return `${start} rated once, and count for each system.${ties}`
}

function stylesInWords({ instructionChecks, checks }: Design): Sentence {
  const styles = [
    (instructionChecks || checks.some(({ style }) => style === 'instruction')) &&
      'instructions to give a certain answer',
    checks.some(({ style }) => style === 'nonsense') && 'nonsense items',
  ].filter((style) => typeof style === 'string')
  return styles.length > 0 && `The checks included ${listOf(styles)}.`
}

const said = (sentences: Sentence[]): string[] => sentences.filter((sentence) => typeof sentence === 'string')

/** What a design says about sampling and procedure, as sentences. The datasheet asks for each topic separately. */
export function procedureByTopic(
  design: Design,
  sources: number,
  firstRelease = false,
): Record<'sampling' | 'screens' | 'training' | 'checks', string[]> {
  const { practice, practiceToPass, checkEvery, repeatEvery } = design
  const tries = practiceTries(design, { firstRelease })
  return {
    sampling: [samplingInWords(design, sources)],
    screens: said([
      ...screensInWords(design),
      ...extrasInWords(design),
      design.highlightDifferences && 'Differences from the source were highlighted.',
      identicalInWords(design),
    ]),
    training: said([
      practice.length > 0 &&
        `Raters began with ${plural(practice.length, 'practice screen')}${practiceToPass > 0 ? `, of which they had to pass ${practiceToPass}` : ''}.`,
      practiceToPass > 0 && tries > 1 && `They had up to ${tries} tries at each, with feedback in between.`,
    ]),
    checks: said([
      checkEvery !== null && `One screen in ${checkEvery} was an attention check.`,
      checkEvery !== null && stylesInWords(design),
      repeatEvery !== null && `One screen in ${repeatEvery} was a hidden repeat.`,
    ]),
  }
}

/** The same for a methods section. */
export const procedureOf = (design: Design, sources: number, firstRelease = false): string[] =>
  Object.values(procedureByTopic(design, sources, firstRelease)).flat()
