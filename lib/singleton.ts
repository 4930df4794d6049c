/** State shared by every copy of a module: Next.js bundles one per layer, and another with each reload. */
export function singleton<T>(name: string, create: () => T): T {
  const key = Symbol.for(`parapanel.${name}`)
  const store = globalThis as { [key]?: T }
  return (store[key] ??= create())
}
