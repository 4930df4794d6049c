import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import { idField, recordOf } from '@/core/fields'
import { parseInput } from '@/core/parse-input'
import { shown } from '../corpora/shown'
import { db } from '../db/client'
import type { Actor } from '../projects/actor'
import { requireRole } from '../projects/require-role'
import { designSchema, type Design } from './design'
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

export const updateStudyInput = studyInput.extend({ datasetId: idField.optional(), design: designSchema })

/** Replaces a draft's design. */
export async function updateStudy(actor: Actor, input: z.input<typeof updateStudyInput>): Promise<void> {
  const { datasetId, design, ...key } = parseInput(updateStudyInput, input)
  const study = await openStudy(actor, key, 'researcher')
  const data = await draftRow(key.projectId, datasetId ?? datasetOf(study), design)
  if ((await db().study.updateMany({ where: { id: study.id, status: 'draft' }, data })).count === 0) throw launched()
}

/** A new draft with the same design, and no raters. */
export async function copyStudy(actor: Actor, input: z.input<typeof studyInput>): Promise<{ id: string }> {
  const { projectId, datasetId, textLang, design } = await openStudy(actor, parseInput(studyInput, input), 'researcher')
  const name = `${design.name.slice(0, 110).toWellFormed()} (copy)`
  return db().study.create({
    data: { projectId, datasetId, textLang, name, design: { ...design, name } },
    select: { id: true },
  })
}
