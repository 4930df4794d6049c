import { createHash } from 'node:crypto'
import { LRUCache } from 'lru-cache'
import { counted } from '@/core/counted'
import { fillPrompt } from '../../chat/fill-prompt'
import type { Reply } from '../../chat/read-reply'
import { finishedResults, Interrupted } from '../../interrupted'
import type { Finding, TextPair } from '../metric'
import type { Compared } from './details'
import { type JudgeKind, promptOf, unreadable } from './judge-kind'
import type { JudgeOptions } from './options'

/** A source with n different outputs takes n(n - 1) requests. */
export const MOST_COMPARED = 30

type Choice = 'a' | 'b' | 'tie'
type Answer = { choice: Choice; note?: string } | { choice?: undefined; note: string }

function promptFor(options: JudgeOptions): string {
  const tie = options.ties ? ', or with "tie" if they are equally good,' : ''
  return promptOf(
    options,
    ['<text A>\n{a}\n</text A>', '<text B>\n{b}\n</text B>'],
    `Answer with A or B${tie} and nothing else.`,
  )
}

/** The choice that the reply's lines begin with, if there is just one. The "A" of "A close call" is none. */
export function choiceIn(reply: string): Choice | undefined {
  const leading =
    /^[\s*_`"'“([]*(?:(?:final )?(?:answer|choice)\**:[\s*_"'“]*)?(?:(?:text |option |output )?([ab])|(?:it(?:'s| is) )?(?:a )?(tie))(?:[*_`"'”]*\s*(?:$|[.!)\](]|[-–—] )|\** is better)/gim
  const choices = new Set([...reply.matchAll(leading)].map(([, side, tie]) => (side ?? tie).toLowerCase() as Choice))
  return choices.size === 1 ? [...choices][0] : undefined
}

function readAnswer({ text, note }: Reply): Answer {
  if (text === null) return { note }
  const choice = choiceIn(text)
  return choice ? { choice, note } : { note: unreadable('single one of the two texts', text).note }
}

/** `duels` has, for each rival with another text, the answers with this output first and with it second. */
function tally(duels: Answer[][], rivals: number): Finding {
  const failed = duels.flat().find(({ choice }) => !choice)
  if (failed) return { counts: null, note: failed.note! }
  const detail: Compared = {
    wins: 0,
    losses: 0,
    ties: rivals - duels.length,
    asked: duels.length,
    decided: 0,
    firstChosen: 0,
    reversed: 0,
  }
  let points = detail.ties / 2
  for (const [{ choice: asFirst }, { choice: asSecond }] of duels) {
    const [first, second] = [{ a: 1, tie: 0.5, b: 0 }[asFirst!], { a: 0, tie: 0.5, b: 1 }[asSecond!]]
    const share = (first + second) / 2
    points += share
    detail[share > 0.5 ? 'wins' : share < 0.5 ? 'losses' : 'ties']++
    detail.decided += Number(asFirst !== 'tie') + Number(asSecond !== 'tie')
    detail.firstChosen += Number(asFirst === 'a') + Number(asSecond === 'a')
    detail.reversed += Number(Math.abs(first - second) === 1)
  }
  const notes = [
    detail.reversed > 0 &&
      `Against ${counted(detail.reversed, 'other output')}, the choice changed with the order, which counts as a tie.`,
    duels.flat().find(({ note }) => note)?.note,
  ].filter(Boolean)
  return { counts: [points / rivals], detail, ...(notes.length > 0 && { note: notes.join(' ') }) }
}

/** Two rivals may be scored in different chunks. One run's options keep its answers, so that none is paid for twice. */
const answersOfRun = new WeakMap<JudgeOptions, LRUCache<string, Answer>>()

const keyOf = (prompt: string): string => createHash('sha256').update(prompt).digest('base64')

function unfit({ output, rivals = [] }: TextPair): string | undefined {
  if (rivals.length === 0) return 'The source has no other output to compare this one with.'
  const { size } = new Set([output, ...rivals])
  return size > MOST_COMPARED
    ? `Too many outputs to compare: this source has ${size}, and the limit is ${MOST_COMPARED}.`
    : undefined
}

/** An output's score is its share of wins against its rivals. Asking in both orders cancels a liking for one position. */
export const comparisonJudge: JudgeKind = {
  traits: () => ({
    label: 'LLM judge, share of wins',
    description:
      'How often a chat model preferred an output to the source’s others, asked in both orders. A tie is half a win.',
    range: [0, 1],
  }),
  settings: (options) => ({ kind: 'comparison', orders: 'both', prompt: promptFor(options) }),
  async judge(pairs, options, ask) {
    const earlier = answersOfRun.get(options) ?? new LRUCache<string, Answer>({ max: 200_000 })
    answersOfRun.set(options, earlier)
    const template = promptFor(options)
    const answers = new Map<string, Answer>()
    const open = new Map<string, string>()
    function request(source: string, a: string, b: string): string {
      const prompt = fillPrompt(template, options.showSource ? { source, a, b } : { a, b })
      const key = keyOf(prompt)
      if (earlier.has(key)) answers.set(key, earlier.get(key)!)
      else open.set(key, prompt)
      return key
    }
    const keys = pairs.map((pair) => {
      const { source, output, rivals = [] } = pair
      const others = unfit(pair) ? [] : rivals.filter((rival) => rival !== output)
      return others.map((rival) => [request(source, output, rival), request(source, rival, output)])
    })

    const asked = [...open.keys()]
    const { finished, interruption } = await finishedResults(ask([...open.values()]))
    for (const { at, result } of finished) {
      const answer = readAnswer(result)
      answers.set(asked[at], answer)
      if (answer.choice) earlier.set(asked[at], answer)
    }
    const findings = pairs.map((pair, at): Finding | undefined => {
      const note = unfit(pair)
      if (note) return { counts: null, note }
      if (!keys[at].flat().every((key) => answers.has(key))) return undefined
      return tally(
        keys[at].map((both) => both.map((key) => answers.get(key)!)),
        pair.rivals!.length,
      )
    })
    if (interruption) throw new Interrupted(interruption, findings)
    return findings as Finding[]
  },
}
