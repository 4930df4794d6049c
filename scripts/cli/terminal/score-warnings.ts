import type { PairScores } from '@/inference/metrics/score-pairs'
import { isScriptNote } from '@/inference/text/unspaced'
import { warn } from './progress'

type ScoredPair = PairScores & { item: string; system: string }

/** Gathers missing scores, flagged outputs and texts in the wrong script, to report each kind once with its first case. */
export class ScoreWarnings {
  private readonly kinds = new Map<string, { count: number; first: string }>()

  add(pairs: ScoredPair[]): void {
    for (const { item, system, scores, notes, flags } of pairs) {
      const count = (kind: string, reason = '') => {
        const known = this.kinds.get(kind)
        if (known) known.count++
        else this.kinds.set(kind, { count: 1, first: `item ${item} of ${system}${reason ? `: ${reason}` : '.'}` })
      }
      for (const flag of flags) count(flag === 'empty' ? 'an empty output' : 'an output that copies its source')
      for (const name in scores) if (scores[name] === null) count(`no ${name} score`, notes[name])
      const misfit = Object.values(notes).find(isScriptNote)
      if (misfit) count('a script that does not fit', misfit)
    }
  }

  report(): void {
    for (const [kind, { count, first }] of this.kinds) {
      warn(count === 1 ? `1 pair has ${kind}, ${first}` : `${count} pairs have ${kind}, such as ${first}`)
    }
  }
}
