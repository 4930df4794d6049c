import { getSystemErrorMap } from 'node:util'

/** The system's words for a failure, such as "no space left on device", without its code and call. */
export function explainSystemError(error: unknown): string {
  const { errno, syscall, message } = error as NodeJS.ErrnoException
  return (syscall && errno && getSystemErrorMap().get(errno)?.[1]) || message
}
