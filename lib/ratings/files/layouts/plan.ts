import type { ColumnProblem, Mapping } from '../../../formats/roles'
import type { Sample } from '../../../formats/sample'
import type { LayoutOptions, Sheet } from '../../../formats/sheet'
import type { FileKind, KindOptions } from '../kinds/list'
import type { HeaderFields } from './header-pattern'

export type SampledSheet = Sheet & { sample: Sample }

/** What the user said of the shape of a ratings file. */
export interface ShapeOptions extends LayoutOptions, KindOptions {
  /** One column per criterion. */
  criteria?: string[]
  /** One column per rater. */
  raters?: string[]
  /** `raters` is a survey: a row per rater, and a column per text. */
  rows?: 'ratings' | 'raters'
  /** The columns of a survey that hold ratings, where they are not found by their contents. */
  texts?: string[]
  /** What the headers of the ratings' columns say, as in `{item}_{system}`. */
  pattern?: string
}

/** A column that holds answers. Its header may name their item, system, criterion or rater in place of the row. */
export interface ScoreColumn extends HeaderFields {
  /** -1 where the answers are in the columns of their kind, such as `choice`. */
  at: number
  kind?: FileKind
}

/** Another way to read a file that cannot be read as it was asked. */
export interface Proposal {
  /** In words, such as "a column for each system". */
  reading: string
  options: Pick<ShapeOptions, 'criteria' | 'raters' | 'systems' | 'rows' | 'pattern' | 'noHeader'> & {
    columns?: Record<string, string>
    kind?: string[]
  }
}

/** How one sheet of ratings is read. */
export interface Plan {
  /** The user's choice of columns, and what their contents decided. */
  columns: Mapping
  answers: ScoreColumn[]
  /** The kind of the criteria that nobody named. */
  kind: FileKind
  /** Columns that are not kept, though they have no role. */
  leftOut: number[]
  warnings: string[]
  problem?: ColumnProblem
  proposals?: Proposal[]
}
