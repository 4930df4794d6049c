import { useState } from 'react'

// localStorage can be switched off or full. Work must go on then, only without surviving a reload.

const APP = 'parapanel:'

/** False if the value could not be kept. `undefined` removes it. */
export function keep(key: string, value: unknown): boolean {
  try {
    if (value === undefined) localStorage.removeItem(APP + key)
    else localStorage.setItem(APP + key, JSON.stringify(value))
    return true
  } catch {
    return false
  }
}

/** The keys that start with the prefix, in order, each with its value. */
function entries<Value>(prefix: string): [string, Value][] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(APP + prefix))
    return keys.sort().map((key) => [key.slice(APP.length), JSON.parse(localStorage.getItem(key) as string) as Value])
  } catch {
    return []
  }
}

/** The values whose keys start with the prefix, in the order of their keys. */
export const kept = <Value>(prefix: string): Value[] => entries<Value>(prefix).map(([, value]) => value)

/** Removes every value whose key starts with the prefix. */
export const forget = (prefix: string): void => entries(prefix).forEach(([key]) => keep(key, undefined))

/**
 * State that survives a reload, unless `key` is undefined. The server cannot read it, so it must not decide what a
 * page shows at first.
 */
export function useKept<Value>(key: string | undefined, initial: Value): [Value, (value: Value) => void] {
  const [value, setValue] = useState(() => (key && new Map(entries<Value>(key)).get(key)) || initial)
  function change(next: Value): void {
    setValue(next)
    if (key) keep(key, next)
  }
  return [value, change]
}
