import type { Design } from './design'

/** How often a rater may answer a practice screen. A study that release 1 launched keeps the single try that it began with. */
export const practiceTries = (design: Design, { firstRelease }: { firstRelease: boolean }): number =>
  design.practiceTries ?? (firstRelease ? 1 : 2)
