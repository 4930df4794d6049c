import type { Reading } from './readings'
import type { Wording } from './wording'

/** An NLI model says 0.99 or 0.01 of most pairs, so what tells them apart lies in the log-odds. */
const logOdds = (probability: number) => Math.log((probability + 1e-4) / (1 - probability + 1e-4))

/** What a score is made of. More of each is better, and none depends on which text is the source. */
export function signalsOf({ forward, backward, cosine, precision, recall }: Reading, wording: Wording) {
  return {
    weakerEntailment: logOdds(Math.min(forward.entailment, backward.entailment)),
    strongerEntailment: logOdds(Math.max(forward.entailment, backward.entailment)),
    noContradiction: -logOdds(Math.max(forward.contradiction, backward.contradiction)),
    cosine,
    bertScore: (precision + recall) / 2,
    factsKept: 1 - wording.factsLost,
    rolesKept: Number(!wording.swapped),
    attributionKept: Number(!wording.attributionLost),
  }
}

export type Signals = ReturnType<typeof signalsOf>

/** A weight for each signal. None is negative, so no signal can raise a score by getting worse. */
export interface Weights {
  bias: number
  weights: Signals
}

export function combine(signals: Signals, { bias, weights }: Weights): number {
  const names = Object.keys(signals) as (keyof Signals)[]
  return 1 / (1 + Math.exp(-names.reduce((sum, name) => sum + weights[name] * signals[name], bias)))
}
