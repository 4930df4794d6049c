import { spawnSync } from 'node:child_process'
import { existsSync, rmSync } from 'node:fs'
import path from 'node:path'
import { ParaPanelError } from '@/core/error'
import { modelsFolder } from '../onnx/store/names'

/** Holds the package `corpg`. */
export const PYTHON_FOLDER = path.join(import.meta.dirname, 'python')

/** It gets emptied, and the store may lie among the user's own folders, so its name must be ours alone. */
const ownFolder = () => path.join(modelsFolder(), '..', 'parapanel-python')
const ownPython = () =>
  ['bin/python', 'Scripts/python.exe', 'python.exe'].map((name) => path.join(ownFolder(), name)).find(existsSync)

const succeeds = (command: string, ...args: string[]) => spawnSync(command, args, { stdio: 'ignore' }).status === 0

/** Reads versions without importing PyTorch, which takes seconds. They are those of requirements.txt. */
const CHECK = `import sys
from importlib.metadata import version
import numpy, safetensors
assert sys.version_info >= (3, 10) and [int(part) for part in version("torch").split(".")[:2]] >= [2, 4]`

/** A Python that can train: the one named, else ParaPanel's own, else the one on the PATH. */
export function findPython(named = process.env.PARAPANEL_PYTHON): string | undefined {
  // The trainer runs in another folder.
  const candidates = named ? [existsSync(named) ? path.resolve(named) : named] : [ownPython(), 'python3', 'python']
  const found = candidates.find((python) => python && succeeds(python, '-c', CHECK))
  if (found || !named) return found
  const needs = 'Python 3.10 or later with PyTorch 2.4 or later, safetensors and numpy'
  const advice = `Install them with: ${named} -m pip install -r ${path.join(PYTHON_FOLDER, 'requirements.txt')}`
  throw new ParaPanelError('unavailable', `Training needs ${needs}, which ${named} is not. ${advice}`)
}

function run(command: string, ...args: string[]): void {
  if (spawnSync(command, args, { stdio: ['ignore', 2, 2] }).status === 0) return
  const advice = 'Its messages are above. --python names an environment of your own.'
  throw new ParaPanelError('unavailable', `${path.basename(command)} could not set up PyTorch. ${advice}`)
}

export const installRequirements = (python: string, file: string): void =>
  run(python, '-m', 'pip', 'install', '--quiet', '-r', path.join(PYTHON_FOLDER, file))

/**
 * `findPython`, or else a new environment in the cache. PyTorch from pip brings 3 GB of CUDA libraries on Linux, so a
 * machine without an NVIDIA driver takes conda-forge's CPU build if it has a tool for that.
 */
export function ensurePython(inform: (message: string) => void, named?: string): string {
  const found = findPython(named)
  if (found) return found
  const folder = ownFolder()
  const conda = !succeeds('nvidia-smi') && ['micromamba', 'mamba', 'conda'].find((tool) => succeeds(tool, '--version'))
  const python = ['python3', 'python'].find((name) =>
    succeeds(name, '-c', 'import sys, ensurepip; assert sys.version_info >= (3, 10)'),
  )
  if (!conda && !python) {
    const advice = 'On Debian and Ubuntu, install python3-venv.'
    throw new ParaPanelError('unavailable', `Training needs Python 3.10 or later, and none is on the PATH. ${advice}`)
  }
  inform(`Setting up PyTorch in ${folder}, once. This takes a few minutes, and ${conda ? '2' : 'up to 7'} GB.`)
  // What is there is the rest of an interrupted set-up.
  rmSync(folder, { recursive: true, force: true })
  if (conda) {
    const packages = ['python=3.12', 'pip', 'pytorch-cpu>=2.4', 'safetensors', 'numpy']
    run(
      conda,
      'create',
      '--yes',
      '--quiet',
      '--prefix',
      folder,
      '--override-channels',
      '-c',
      'conda-forge',
      ...packages,
    )
  } else {
    run(python!, '-m', 'venv', folder)
    installRequirements(ownPython()!, 'requirements.txt')
  }
  return findPython(ownPython())!
}
