import { expect, it } from 'vitest'
import { cycleFinder } from './no-cycles.js'

const find = (sources, file, specifier) => cycleFinder(new Map(Object.entries(sources)))(file, specifier)

it('finds files that import each other, if only for a type', () => {
  const sources = { 'lib/a.ts': "import { b } from './b'", 'lib/b.ts': "import type { A } from './a'" }
  expect(find(sources, 'lib/a.ts', './b')).toEqual(['lib/a.ts', 'lib/b.ts', 'lib/a.ts'])
})

it('finds folders that import each other although no file does', () => {
  const sources = {
    'lib/x/one.ts': "import '../y/deep/two'",
    'lib/x/three.ts': '',
    'lib/y/deep/two.ts': '',
    'lib/y/four.ts': "await import('@/lib/x/three')",
  }
  expect(find(sources, 'lib/x/one.ts', '../y/deep/two')).toEqual(['lib/x', 'lib/y', 'lib/x'])
  expect(find({ ...sources, 'lib/y/four.ts': '' }, 'lib/x/one.ts', '../y/deep/two')).toBeUndefined()
})
