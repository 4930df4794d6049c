// localStorage can be switched off or full. Rating must go on then, only without surviving a reload.

/** False if the value could not be kept. `undefined` removes it. */
export function keep(key: string, value: unknown): boolean {
  try {
    if (value === undefined) localStorage.removeItem(`parapanel:${key}`)
    else localStorage.setItem(`parapanel:${key}`, JSON.stringify(value))
    return true
  } catch {
    return false
  }
}

/** The values whose keys start with the prefix, in the order of their keys. */
export function kept<Value>(prefix: string): Value[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(`parapanel:${prefix}`))
    return keys.sort().map((key) => JSON.parse(localStorage.getItem(key) as string) as Value)
  } catch {
    return []
  }
}
