import { scale, type ScaleQuestion } from '@/core/questions/scale'
import { judgeEach, type JudgeKind, ONE_TEXT, promptOf, unreadable } from './judge-kind'
import { type JudgeOptions, lines } from './options'

function questionOf({ question, min, max, labels, decimals }: JudgeOptions): ScaleQuestion {
  const words = lines(labels)
  const byPoint = words.map((label, at) => [at === words.length - 1 ? max : min + at, label])
  return { kind: 'scale', question, min, max, decimals, labels: Object.fromEntries(byPoint) }
}

const promptFor = (options: JudgeOptions): string => promptOf(options, ONE_TEXT, scale.instruction(questionOf(options)))

export const scaleJudge: JudgeKind = {
  traits: ({ lowerIsBetter }) => ({ more: lowerIsBetter ? 'lower' : 'higher' }),
  settings: (options) => ({
    scale: `${options.min}..${options.max}`,
    decimals: options.decimals || undefined,
    better: options.lowerIsBetter ? 'lower' : undefined,
    prompt: promptFor(options),
  }),
  judge: (pairs, options, ask) =>
    judgeEach(pairs, options, ask, {
      prompt: promptFor(options),
      read(reply) {
        const point = scale.readReply(questionOf(options), reply)
        return point === undefined ? unreadable('single point of the scale', reply) : { counts: [point] }
      },
    }),
}
