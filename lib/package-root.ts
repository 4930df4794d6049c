import path from 'node:path'

/** Whether this runs through tsx or vitest, rather than from its compiled copy in dist/. */
export const fromSource = import.meta.url.endsWith('.ts')

/** The folder of package.json. Code that Next.js bundles no longer knows its place, and reads PARAPANEL_ROOT. */
export const packageRoot = path.resolve(import.meta.dirname, fromSource ? '..' : '../..')
