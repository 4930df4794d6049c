import type { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { quoted } from '../../formats/place'
import { recordAudit } from '../../projects/record-audit'
import { count, listOf, plural } from '../../stats/format'
import { readScores } from '../files/read-scores'
import { mergeScores } from '../merge-scores'
import { withoutPooled } from '../score-pool'
import { opener } from './read-upload'
import type { scoresOptions } from './reading-options'
import { changeRatingSet } from './stored-bundle'

/** The set, and for the audit log its project and the address of whoever changes it. */
interface Edit {
  id: string
  projectId: string
  by: string
}

/** Adds the columns of an uploaded file of scores, which lies at `path`, to a stored set. */
export const readScoresUpload = ({ id, projectId, by }: Edit, path: string, options: z.output<typeof scoresOptions>) =>
  changeRatingSet(id, async (stored) => {
    const warnings: string[] = []
    const scores = await readScores(opener(options.file, path)(), stored, {
      ...options,
      onWarning: (warning) => warnings.push(warning),
    })
    const { evaluation, changes } = mergeScores(stored, scores)
    const replacing = changes
      .filter(({ replaced }) => replaced > 0)
      .map(({ metric, replaced }) => `${count(replaced)} of the scores in ${quoted(metric)}`)
    if (replacing.length > 0 && !options.replace) {
      throw new ParaPanelError(
        'conflict',
        `The file would replace ${listOf(replacing)}, so nothing was added. Allow that, or give its columns other names.`,
      )
    }
    const detail = `${stored.about.title}, from ${options.file}. ${changes.map(({ text }) => text).join(' ')}`
    return {
      evaluation,
      alongside: (tx) => recordAudit(tx, by, { projectId, action: 'scores.added', detail }),
      result: { warnings, changes },
    }
  })

export const removeScoreColumn = ({ id, projectId, by }: Edit, metric: string) =>
  changeRatingSet(id, async (stored) => {
    const column = stored.metrics.find(({ name }) => name === metric)
    if (!column) throw new ParaPanelError('not-found', `These ratings have no column of scores ${quoted(metric)}.`)
    const scores = column.values.filter((value, unit) => !Number.isNaN(value) || column.words?.[unit]).length
    const detail = `${stored.about.title}. ${column.label}: ${plural(scores, 'score')} removed.`
    return {
      evaluation: {
        ...stored,
        metrics: stored.metrics.filter((other) => other !== column),
        pool: withoutPooled(stored.pool, metric),
      },
      alongside: (tx) => recordAudit(tx, by, { projectId, action: 'scores.removed', detail }),
      result: {},
    }
  })
