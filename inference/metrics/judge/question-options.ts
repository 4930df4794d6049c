import type { Question } from '@/core/questions/question'
import { labelledPoints } from '@/core/questions/scale'
import type { JudgeOptions } from './options'

/** The options that give the judge a raters' question, if it can answer that kind. Pages import this file. */
export function optionsOfQuestion(asked: Question): Partial<JudgeOptions> | undefined {
  const { question } = asked
  if (asked.kind === 'comparison') return { kind: 'comparison', question, ties: asked.ties }
  if (asked.kind === 'category') {
    const choices = asked.choices.map(({ label, hint }) => (hint ? `${label} = ${hint}` : label).replace(/\s+/g, ' '))
    return { kind: 'category', question, choices: choices.join('\n'), several: asked.several }
  }
  if (asked.kind !== 'scale') return undefined
  const { min, max, decimals = 0, lowerIsBetter = false } = asked
  const labels = labelledPoints(asked).map((point) => asked.labels[point])
  return { kind: 'scale', question, min, max, labels: labels.join('\n'), decimals, lowerIsBetter }
}
