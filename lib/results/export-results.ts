import { open } from 'node:fs/promises'
import { z } from 'zod'
import { parseInput } from '@/core/parse-input'
import type { Actor } from '../projects/actor'
import { analysisOptions } from '../ratings/analysis-options'
import { writeRatings } from '../ratings/files/write-ratings'
import { findSubject, withOptionsOf, type SubjectInput } from '../ratings/find-subject'
import { streamRatings } from '../ratings/study/stream-ratings'
import { exportNames, mediaTypes } from '../reports/export-names'
import { tableRequest } from '../reports/results-tables'
import { withScratchFile } from '../scratch-file'
import { cachedReport, keepReport } from './get-results'
import { ask } from './process/ask'

export const exportOptions = analysisOptions.extend({
  file: z.enum(exportNames),
  ...tableRequest.shape,
})

export interface ExportedFile {
  name: string
  type: string
  body: AsyncIterable<string | Uint8Array>
}

/** One file of results, with raters under their pseudonyms. */
export async function exportResults(
  actor: Actor,
  input: SubjectInput & z.input<typeof exportOptions>,
): Promise<ExportedFile> {
  const subject = await findSubject(actor, input)
  const { file, ...chosen } = parseInput(exportOptions, withOptionsOf(subject, input))
  const [options, request] = [analysisOptions.parse(chosen), tableRequest.parse(chosen)]
  const title = subject.name
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, '-')
    .slice(0, 60)
    .replace(/^-|-$/g, '')
  const exported = (simulated: boolean, body: ExportedFile['body']): ExportedFile => ({
    name: [title, simulated && 'simulated', file].filter(Boolean).join('-'),
    type: mediaTypes[file.split('.')[1]],
    body,
  })

  if (subject.kind === 'study' && (file === 'ratings.csv' || file === 'ratings.json')) {
    const table = await streamRatings(subject.id, options.excluded === 'include')
    return exported(table.simulated, writeRatings(file, table))
  }
  const wanted = {
    subject,
    // The ratings themselves need no intervals.
    options: file.startsWith('ratings.') ? { ...options, resamples: 0, by: [] } : options,
    correlate: /^(correlations|results|bundle)\./.test(file),
  }
  const known = await cachedReport(wanted)
  return withScratchFile(async (path) => {
    const used = await ask(subject.id, 'export', subject, wanted.options, wanted.correlate, known, {
      name: file,
      request,
      path,
    })
    keepReport(wanted, used)
    // An open file can be read to its end after its name is gone.
    return exported(used.report.simulated, (await open(path)).createReadStream())
  })
}
