import { spawnSync } from 'node:child_process'
import { describe, expect, it } from 'vitest'
import { lacks, skipFor } from '@/scripts/dev/testing/needs'
import { findPython, PYTHON_FOLDER } from './python-environment'

const pytest = (...args: string[]) =>
  spawnSync(findPython()!, ['-B', '-m', 'pytest', ...args], { cwd: PYTHON_FOLDER, encoding: 'utf8' })

const missing = (await lacks('torch')) || (pytest('--version').status !== 0 && skipFor('pytest beside PyTorch'))

describe.skipIf(missing)('the Python package', () => {
  it('passes its own tests', () => {
    const { status, stdout } = pytest()
    expect(status, stdout).toBe(0)
  })
})

it('says what a Python that is named lacks', () => {
  expect(() => findPython(process.execPath)).toThrow(/needs Python 3.10 or later with PyTorch.*pip install -r/)
})
