// Sets up PyTorch and the tools that check Python, if need be, and runs the linter and the type checker.
import { spawnSync } from 'node:child_process'
import path from 'node:path'
import { ensurePython, installRequirements, PYTHON_FOLDER } from '@/inference/corpg/python-environment'
import { inform } from '../../cli/terminal/progress'

const root = path.resolve(import.meta.dirname, '../../..')
const python = ensurePython(inform)
installRequirements(python, 'tests/requirements.txt')

const checks: [folder: string, ...args: string[]][] = [
  [root, 'ruff', 'check', '--no-cache'],
  [root, 'ruff', 'format', '--no-cache', '--check'],
  [PYTHON_FOLDER, 'mypy'],
]
for (const [cwd, ...args] of checks) {
  if (spawnSync(python, ['-m', ...args], { cwd, stdio: 'inherit' }).status !== 0) process.exitCode = 1
}
