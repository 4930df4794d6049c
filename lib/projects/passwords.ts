import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto'

// One of OWASP's equivalent scrypt settings. A hash names its own, so they can be raised later.
const COST = { N: 2 ** 16, r: 8, p: 2 }

const derive = (password: string, salt: Buffer, cost: typeof COST): Promise<Buffer> =>
  new Promise((resolve, reject) =>
    scrypt(password.normalize('NFKC'), salt, 32, { ...cost, maxmem: 256 * cost.N * cost.r }, (error, key) =>
      error ? reject(error) : resolve(key),
    ),
  )

/** With `like`, the new hash has that hash's cost and salt. */
export async function hashPassword(password: string, like?: string | null): Promise<string> {
  const [, N, r, p, salt] = like?.split('$') ?? ['', COST.N, COST.r, COST.p, randomBytes(16).toString('base64')]
  const cost = { N: Number(N), r: Number(r), p: Number(p) }
  const key = await derive(password, Buffer.from(String(salt), 'base64'), cost)
  return ['scrypt', N, r, p, salt, key.toString('base64')].join('$')
}

/** The first account with this password. It takes as long without any, so that the time does not tell which exist. */
export async function findByPassword<Account extends { passwordHash: string | null }>(
  accounts: Account[],
  password: string,
): Promise<Account | undefined> {
  const bySalt = new Map<string, string>()
  for (const account of accounts) {
    const stored = account.passwordHash
    if (!stored) continue
    const salt = stored.slice(0, stored.lastIndexOf('$'))
    const hash = bySalt.get(salt) ?? (await hashPassword(password, stored))
    bySalt.set(salt, hash)
    if (timingSafeEqual(Buffer.from(hash), Buffer.from(stored))) return account
  }
  if (bySalt.size === 0) await hashPassword(password)
}
