import { pointsOf, scale, type ScaleQuestion } from '@/core/questions/scale'
import type { Weighing } from '../../chat/chat-model'
import { convertResults } from '../../interrupted'
import type { Finding } from '../metric'
import { judgeEach, type JudgeKind, ONE_TEXT, promptOf, promptsFor, unreadable } from './judge-kind'
import { type JudgeOptions, lines } from './options'

function questionOf({ question, min, max, labels, decimals }: JudgeOptions): ScaleQuestion {
  const words = lines(labels)
  const byPoint = words.map((label, at) => [at === words.length - 1 ? max : min + at, label])
  return { kind: 'scale', question, min, max, decimals, labels: Object.fromEntries(byPoint) }
}

const promptFor = (options: JudgeOptions): string => promptOf(options, ONE_TEXT, scale.instruction(questionOf(options)))

/** The mean of the points, weighted by their probabilities among the replies that begin with a point. */
function expectedScore(points: number[], { probabilities, note }: Weighing): Finding {
  if (!probabilities) return { counts: null, note }
  const total = probabilities.reduce((sum, probability) => sum + probability, 0)
  if (!(total > 0)) return { counts: null, note: 'No point of the scale is among the likely beginnings of the reply.' }
  const score = points.reduce((sum, point, at) => sum + point * probabilities[at], 0) / total
  const doubt = total < 0.5 && `Only ${Math.round(100 * total)}% of the model’s replies would begin with a point.`
  const notes = [doubt, note].filter(Boolean).join(' ')
  return { counts: [score], ...(notes && { note: notes }) }
}

export const scaleJudge: JudgeKind = {
  traits: ({ lowerIsBetter }) => ({ more: lowerIsBetter ? 'lower' : 'higher' }),
  settings: (options) => ({
    scale: `${options.min}..${options.max}`,
    decimals: options.decimals || undefined,
    better: options.lowerIsBetter ? 'lower' : undefined,
    score: options.expected ? 'expected' : undefined,
    prompt: promptFor(options),
  }),
  judge(pairs, options, ask, weigh) {
    if (options.expected) {
      const points = pointsOf(options)
      const weighings = weigh(promptsFor(pairs, options, promptFor(options)), points.map(String))
      return convertResults(weighings, (weighing) => expectedScore(points, weighing))
    }
    return judgeEach(pairs, options, ask, {
      prompt: promptFor(options),
      read(reply) {
        const point = scale.readReply(questionOf(options), reply)
        return point === undefined ? unreadable('single point of the scale', reply) : { counts: [point] }
      },
    })
  },
}
