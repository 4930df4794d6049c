export interface Pace {
  total: number | null
  done: number
  secondsPerUnit: number | null
}

/** Each part at its own speed, shared among the workers. A part that has no speed yet is taken to be like the slowest. */
export function secondsLeft(parts: Pace[], workers: number): number | null {
  const open = parts.filter(({ total, done }) => total === null || done < total)
  const speeds = open.flatMap(({ secondsPerUnit }) => secondsPerUnit ?? [])
  if (speeds.length === 0 || open.some(({ total }) => total === null)) return null
  const work = open.map(
    ({ total, done, secondsPerUnit }) => (Number(total) - done) * (secondsPerUnit ?? Math.max(...speeds)),
  )
  return Math.ceil(work.reduce((sum, seconds) => sum + seconds, 0) / Math.max(1, workers))
}

/** A moving average that soon forgets the first step, which also loaded the model. */
export const nextPace = (before: number | null, latest: number): number =>
  before === null ? latest : (before + latest) / 2
