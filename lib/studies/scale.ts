interface Scale {
  min: number
  max: number
}

const MOST_BUTTONS = 11

export const isSlider = ({ min, max }: Scale): boolean => max - min + 1 > MOST_BUTTONS

/** The points that need words: all of them, or a slider's ends. */
export const labelledPoints = ({ min, max }: Scale): number[] =>
  isSlider({ min, max }) ? [min, max] : Array.from({ length: Math.max(0, max - min + 1) }, (_, step) => min + step)

/** The criteria of a screen with, or without, the source. */
export const criteriaOfScreen = <C extends { showsSource: boolean }>(criteria: C[], showsSource: boolean): C[] =>
  criteria.filter((criterion) => criterion.showsSource === showsSource)
