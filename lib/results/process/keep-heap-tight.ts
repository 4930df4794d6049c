import { setFlagsFromString } from 'node:v8'

/**
 * On a machine with memory to spare, V8 lets garbage grow to several times the live data before it collects. With a
 * million ratings that is most of the peak. For processes that do nothing but analyse.
 */
export function keepHeapTight(): void {
  setFlagsFromString('--heap-growing-percent=25')
}
