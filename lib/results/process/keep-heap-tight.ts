import { setFlagsFromString } from 'node:v8'

/**
 * On a machine with memory to spare, V8 lets garbage grow to several times the live data before it collects. With a
 * million ratings or a large launch, that is most of the peak. This lets it grow by `percent`, which costs some time.
 */
export function keepHeapTight(percent = 25): void {
  setFlagsFromString(`--heap-growing-percent=${percent}`)
}
