import type { Command } from 'commander'
import { analyzeCommand } from './analyze'
import { backupCommand } from './backup'
import { checkOrderCommand } from './check-order'
import { fitOrderCommand } from './fit-order'
import { generateCommand } from './generate'
import { generatorsCommand } from './generators'
import { languagetoolCommand } from './languagetool'
import { metricsCommand } from './metrics'
import { mineCommand } from './mine'
import { modelsCommand } from './models'
import { prepareCorpgCommand } from './prepare-corpg'
import { resetPasswordCommand } from './reset-password'
import { restoreCommand } from './restore'
import { scoreCommand } from './score'
import { serveCommand } from './serve'
import { trainCorpgCommand } from './train-corpg'
import { workerCommand } from './worker'

export const commands: Command[] = [
  analyzeCommand,
  backupCommand,
  checkOrderCommand,
  fitOrderCommand,
  generateCommand,
  generatorsCommand,
  languagetoolCommand,
  metricsCommand,
  mineCommand,
  modelsCommand,
  prepareCorpgCommand,
  resetPasswordCommand,
  restoreCommand,
  scoreCommand,
  serveCommand,
  trainCorpgCommand,
  workerCommand,
]
