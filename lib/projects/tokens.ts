import { createHash, randomBytes } from 'node:crypto'

export const newToken = (): string => randomBytes(24).toString('base64url')

/** Tokens are long and random, so a fast hash protects them, and can be looked up. */
export const hashToken = (token: string): string => createHash('sha256').update(token).digest('base64url')
