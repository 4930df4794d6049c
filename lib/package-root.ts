import path from 'node:path'

const above = path.dirname(import.meta.dirname)

/** Whether this runs through tsx or vitest, rather than from its compiled copy in dist/. */
export const fromSource = import.meta.url.endsWith('.ts')

/** The folder of package.json. Not for code that Next.js bundles. */
export const packageRoot = fromSource ? above : path.dirname(above)
