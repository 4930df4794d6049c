export type ErrorCode =
  'invalid' | 'unauthenticated' | 'forbidden' | 'not-found' | 'conflict' | 'too-large' | 'rate-limited' | 'unavailable'

/** What is wrong with one field of an input. `path` is dotted, as in `criteria.0.name`. */
export interface FieldProblem {
  path: string
  message: string
}

/** What to do about a failure, where that differs by how ParaPanel is used. Both are whole sentences. */
export interface Remedy {
  /** For pages and the API. It names no flag. */
  form: string
  command: string
}

/** A failure that a user can act on. Pages and the API show its `message`, which ends with the remedy for a form. */
export class ParaPanelError extends Error {
  override readonly name = 'ParaPanelError'
  /** The message as the command line prints it. */
  readonly commandMessage: string

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly fields: FieldProblem[] = [],
    remedy?: Remedy,
  ) {
    super(remedy ? `${message} ${remedy.form}` : message)
    this.commandMessage = remedy ? `${message} ${remedy.command}` : message
  }

  // Next.js bundles this module once per layer, and each copy must recognise the others' errors.
  static override [Symbol.hasInstance](value: unknown): value is ParaPanelError {
    return value instanceof Error && value.name === 'ParaPanelError'
  }
}
