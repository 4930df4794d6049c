import { existsSync, realpathSync } from 'node:fs'
import { mkdir, writeFile } from 'node:fs/promises'
import path from 'node:path'
import { ParaPanelError } from '@/core/error'
import type { Report } from '@/lib/analysis/report'
import type { Evaluation } from '@/lib/ratings/evaluation'
import { exportNames } from '@/lib/reports/export-names'
import { inform } from '../terminal/progress'

/** The ratings and the bundle would only repeat the user's own file. */
const exported = exportNames.filter((name) => !/^(ratings|bundle)\./.test(name))

/** Only an earlier export may be overwritten, and never a file that is being read. */
export function checkExportFolder(folder: string, inputs: (string | undefined)[]): void {
  const present = exported.map((name) => path.join(folder, name)).filter(existsSync)
  const beingRead = inputs.flatMap((input) => (input && existsSync(input) ? realpathSync(input) : []))
  const isEarlierExport = present.length === exported.length
  const endangered = present.find((file) => !isEarlierExport || beingRead.includes(realpathSync(file)))
  if (endangered) throw new ParaPanelError('invalid', `${endangered} would be overwritten. Give --export a new folder.`)
}

export async function writeExports(folder: string, evaluation: Evaluation, report: Report): Promise<void> {
  const { writeExport } = await import('@/lib/reports/write-export')

  try {
    await mkdir(folder, { recursive: true })
    for (const name of exported) await writeFile(path.join(folder, name), writeExport(name, evaluation, report))
  } catch (error) {
    const { syscall, code } = error as NodeJS.ErrnoException
    throw syscall ? new ParaPanelError('invalid', `${folder}: the exports cannot be written there (${code}).`) : error
  }
  inform(`Wrote ${exported.length} files to ${folder}.`)
}
