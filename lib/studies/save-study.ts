import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { idField, recordOf } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { shown } from '../corpora/shown'
import { db, transaction } from '../db/client'
import type { Actor } from '../projects/actor'
import { requireRole } from '../projects/require-role'
import { copyName } from './copy-name'
import { designSchema, readDesign, type Design } from './design'
import { draftVersion } from './draft-version'
import { datasetOf, launched, openStudy, studyInput } from './open-study'
import { protocolDesign, protocolNames } from './protocols/list'

async function draftRow(
  projectId: string,
  datasetId: string,
  design: Design,
): Promise<{ datasetId: string; name: string; design: Design; textLang: string }> {
  const dataset = await db().dataset.findFirst({ where: { id: datasetId, projectId, ...shown } })
  const message = 'This project has no such data set.'
  if (!dataset) throw new ParaPanelError('invalid', message, [{ path: 'datasetId', message }])
  return { datasetId, name: design.name, design, textLang: dataset.lang }
}

export const createStudyInput = z.object({
  projectId: idField,
  datasetId: idField,
  protocol: z.enum(protocolNames).optional().describe('Start from a protocol. Fields of `design` replace its own.'),
  design: recordOf(z.unknown(), 100).default({}).describe('A design document, or with `protocol` a part of one.'),
})

/** Creates a draft. */
export async function createStudy(actor: Actor, input: z.input<typeof createStudyInput>): Promise<{ id: string }> {
  const { projectId, datasetId, protocol, design: given } = parseInput(createStudyInput, input)
  await requireRole(actor, projectId, 'researcher')
  const base = protocol ? protocolDesign(protocol, given.language === 'de' ? 'de' : 'en') : {}
  const { design } = parseInput(z.object({ design: designSchema }), { design: { ...base, ...given } })
  return db().study.create({
    data: { projectId, ...(await draftRow(projectId, datasetId, design)) },
    select: { id: true },
  })
}

export const updateStudyInput = studyInput.extend({
  datasetId: idField.optional(),
  design: designSchema,
  version: z
    .string()
    .max(100)
    .optional()
    .describe('The `version` from which your changes began. If the draft has been saved since, the answer is 409.'),
})

/** Replaces a draft's design. */
export async function updateStudy(actor: Actor, input: z.input<typeof updateStudyInput>): Promise<void> {
  const { datasetId, design, version, ...key } = parseInput(updateStudyInput, input)
  const study = await openStudy(actor, key, 'researcher')
  const data = await draftRow(key.projectId, datasetId ?? datasetOf(study), design)
  await transaction(async (tx) => {
    const [stored] = await tx.$queryRaw<{ datasetId: string | null; design: unknown }[]>`
      SELECT "datasetId", design FROM "Study" WHERE id = ${study.id} AND status = 'draft' FOR NO KEY UPDATE`
    if (!stored) throw launched()
    const present = draftVersion({ ...stored, design: readDesign(stored.design) })
    // A save that is sent twice finds its own design there, and undoes nothing.
    if (version !== undefined && version !== present && draftVersion(data) !== present) {
      const message = 'This draft has been saved by someone else, or in another tab, since your changes began.'
      throw new ParaPanelError('conflict', message, [{ path: 'version', message }])
    }
    await tx.study.update({ where: { id: study.id }, data })
  })
}

/** A new draft with the same design, and no raters. */
export async function copyStudy(actor: Actor, input: z.input<typeof studyInput>): Promise<{ id: string }> {
  const { projectId, datasetId, textLang, design } = await openStudy(actor, parseInput(studyInput, input), 'researcher')
  const name = copyName(design.name)
  return db().study.create({
    data: { projectId, datasetId, textLang, name, design: { ...design, name } },
    select: { id: true },
  })
}
