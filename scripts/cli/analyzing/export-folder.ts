import { existsSync, realpathSync } from 'node:fs'
import { mkdir, rm, writeFile } from 'node:fs/promises'
import path from 'node:path'
import { ParaPanelError } from '@/core/error'
import type { Report } from '@/lib/analysis/report'
import type { Evaluation } from '@/lib/ratings/evaluation'
import { exportNames } from '@/lib/reports/export-names'
import type { TableLayout } from '@/lib/reports/lay-out-table'
import { inform } from '../terminal/progress'

/** The ratings and the bundle would only repeat the user's own file. */
const exported = exportNames.filter((name) => !/^(ratings|bundle)\./.test(name))

/** These tables are written only for results that have them. */
const occasional: Record<string, (report: Report) => boolean> = {
  slices: ({ slices }) => slices !== undefined,
  judges: ({ criteria }) => criteria.some(({ judges }) => judges),
}
/** An export of an earlier release lacks these. */
const isLater = (name: string) => name.startsWith('datasheet.')
const conditionOf = (name: string) => occasional[name.split('.')[0]]

/** Only an earlier export may be overwritten, and never a file that is being read. */
export function checkExportFolder(folder: string, inputs: (string | undefined)[]): void {
  const present = exported.map((name) => path.join(folder, name)).filter(existsSync)
  const beingRead = inputs.flatMap((input) => (input && existsSync(input) ? realpathSync(input) : []))
  const isEarlierExport = exported.every(
    (name) => Boolean(conditionOf(name)) || isLater(name) || present.includes(path.join(folder, name)),
  )
  const endangered = present.find((file) => !isEarlierExport || beingRead.includes(realpathSync(file)))
  if (endangered) throw new ParaPanelError('invalid', `${endangered} would be overwritten. Give --export a new folder.`)
}

export async function writeExports(
  folder: string,
  evaluation: Evaluation,
  report: Report,
  layout: TableLayout,
): Promise<void> {
  const { writeExport } = await import('@/lib/reports/write-export')
  const wanted = exported.filter((name) => conditionOf(name)?.(report) ?? true)
  try {
    await mkdir(folder, { recursive: true })
    for (const name of exported) {
      const file = path.join(folder, name)
      // An earlier export's table would pass for one of these results.
      await (wanted.includes(name)
        ? writeFile(file, writeExport(name, evaluation, report, layout))
        : rm(file, { force: true }))
    }
  } catch (error) {
    const { syscall, code } = error as NodeJS.ErrnoException
    throw syscall ? new ParaPanelError('invalid', `${folder}: the exports cannot be written there (${code}).`) : error
  }
  inform(`Wrote ${wanted.length} files to ${folder}.`)
}
