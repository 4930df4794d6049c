import path from 'node:path'

const above = path.dirname(import.meta.dirname)

/** The folder of package.json, whether this runs from source or from its copy in dist/. Not for the web server. */
export const packageRoot = path.basename(above) === 'dist' ? path.dirname(above) : above
