import { setFlagsFromString } from 'node:v8'
import { singleton } from './singleton'

// On a machine with memory to spare, V8 lets garbage grow to several times the live data before it collects. With a
// million ratings or a large launch, that is most of the peak. A tight heap grows by less, which costs some time.

const PERCENT = 20
const holders = singleton('holders of a tight heap', () => ({ count: 0 }))

function hold(change: 1 | -1): void {
  holders.count += change
  setFlagsFromString(`--heap-growing-percent=${holders.count > 0 ? PERCENT : 0}`)
}

/** For the rest of the process's life. */
export const keepHeapTight = (): void => hold(1)

/** Only while this work runs, since raters' requests are served more slowly meanwhile. */
export function withTightHeap<Result>(work: () => Promise<Result>): Promise<Result> {
  hold(1)
  return work().finally(() => hold(-1))
}
