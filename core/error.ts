export type ErrorCode =
  'invalid' | 'unauthenticated' | 'forbidden' | 'not-found' | 'conflict' | 'too-large' | 'rate-limited' | 'unavailable'

/** What is wrong with one field of an input. `path` is dotted, as in `criteria.0.name`. */
export interface FieldProblem {
  path: string
  message: string
}

/**
 * A failure that a user can act on. Its message is shown as it stands, by pages, the API and the command line.
 * It lives in `inference` because that is the one layer that every other may import.
 */
export class ParaPanelError extends Error {
  override readonly name = 'ParaPanelError'

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly fields: FieldProblem[] = [],
  ) {
    super(message)
  }

  // Next.js bundles this module once per layer, and each copy must recognise the others' errors.
  static override [Symbol.hasInstance](value: unknown): value is ParaPanelError {
    return value instanceof Error && value.name === 'ParaPanelError'
  }
}
