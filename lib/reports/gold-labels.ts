import type { Answer, Criterion } from '@/core/questions/question'
import { decidedAnswer, readDecisions, type Decision } from '../adjudication/decisions'
import { labelsOf, ratingsChanged } from '../adjudication/labels'
import { readScreens, type QuestionInFull } from '../adjudication/read-screens'
import { pseudonymOf, roleOf } from '../adjudication/sitting'
import { studyAdjudicators } from '../adjudication/study-adjudicators'
import { ballotKey, type Ballot } from '../adjudication/tally'
import { studyRaters } from '../annotation/study-raters'
import { db } from '../db/client'
import { streamCsv, type Cell } from '../formats/write-csv'
import { projectUnnamer } from '../projects/identities'
import { labelsCell } from '../ratings/files/kinds/category-reader'
import { MIDDLE } from '../ratings/files/kinds/comparison-reader'
import { studyOf, type Study } from '../studies/open-study'

export const goldTables = ['gold-labels', 'decisions'] as const
export type GoldTableName = (typeof goldTables)[number]

export interface GoldTable {
  headers: string[]
  rows: AsyncIterable<Cell[]>
  simulated: boolean
}

type Cells = Record<string, Cell>

/** As in a file of ratings, but that all marks of a text are one JSON list. */
function answerCell(criterion: Criterion, answer: Answer): Cell {
  if (criterion.kind === 'category') return labelsCell(answer as string[], criterion.several)
  if (criterion.kind === 'spans') return ballotKey(answer as Ballot)
  return (answer as number | string | null) ?? MIDDLE
}

/** One row for each output of a question and each system that wrote it. */
function rowsOf({ criterion, units, screen }: QuestionInFull, answer: Ballot | undefined, shared: Cells): Cells[] {
  return units.flatMap(({ id, item, source, output, systems }, at) =>
    systems.map((system) => ({
      ...{ item, system, pair: String(id), source, output, criterion: criterion.name, ...shared },
      criterion_kind: criterion.kind === 'text' ? 'correction' : criterion.kind,
      label: answer && answerCell(criterion, answer[at]),
      ...(screen.form && { screen: String(screen.id), version: String.fromCharCode(65 + at) }),
    })),
  )
}

const ownHeaders = {
  'gold-labels': ['status', 'disputed', 'raters', 'raters_with_label', 'disagreement', 'ratings_changed'],
  decisions: ['in_force'],
}

/**
 * `gold-labels` has every question's final answer, and says how that came about. `decisions` has every revision of
 * every decision. Both stream, and name people by pseudonym. Permission has been checked.
 */
export async function goldTable(study: Study, name: GoldTableName): Promise<GoldTable> {
  const revisionsOf = await readDecisions(study.id)
  const people = await studyAdjudicators(study.id)
  const unname = await projectUnnamer(study.projectId)
  const simulated = (await studyRaters(study)).some((rater) => rater.simulated && !rater.exclusion)
  const headers = [
    ...['item', 'system', 'pair', 'source', 'output', 'criterion', 'criterion_kind'],
    ...(study.design.criteria.some(({ kind }) => kind === 'comparison') ? ['screen', 'version'] : []),
    ...['label', ...ownHeaders[name]],
    ...['reason', 'adjudicator', 'adjudicator_role', 'adjudicator_also_rated', 'revision', 'decided_at'],
    ...(simulated ? ['simulated'] : []),
  ]

  function decisionCells({ adjudicatorId, reason, revision, at }: Decision): Cells {
    const by = people.find(({ id }) => id === adjudicatorId)!
    const who = { adjudicator: pseudonymOf(by), adjudicator_role: roleOf(by), adjudicator_also_rated: by.alsoRated }
    return { ...who, reason: unname(reason), revision, decided_at: at.toISOString() }
  }

  function ofScreen(questions: QuestionInFull[]): Cells[] {
    const labels = labelsOf(questions, revisionsOf, study.disputeThreshold)
    if (name === 'decisions') {
      return questions.flatMap((question) =>
        revisionsOf(question).flatMap((decision) =>
          rowsOf(question, decidedAnswer(decision, question), {
            in_force: labels.some((label) => label.decision === decision),
            ...decisionCells(decision),
          }),
        ),
      )
    }
    return labels.flatMap((label) => {
      const { question, standing, answer, decision } = label
      const { raters, votes, disagreement } = question
      return rowsOf(question, answer, {
        status: answer ? standing : 'open',
        disputed: standing === 'disputed' || standing === 'adjudicated',
        raters,
        raters_with_label: answer && (votes.find((vote) => ballotKey(vote.answer) === ballotKey(answer))?.raters ?? 0),
        disagreement: raters > 1 ? disagreement : null,
        ...(decision && { ratings_changed: ratingsChanged(label), ...decisionCells(decision) }),
      })
    })
  }

  async function* rows(): AsyncGenerator<Cell[]> {
    for await (const page of readScreens(study)) {
      for (const cells of page.flatMap(({ questions }) => ofScreen(questions)))
        yield headers.map((header) => (header === 'simulated' ? true : cells[header]))
    }
  }
  return { headers, rows: rows(), simulated }
}

/** Both tables as the files of a bundle, by name. */
export type GoldFiles = Record<string, AsyncIterable<string>>

export async function goldFiles(studyId: string): Promise<GoldFiles> {
  const study = studyOf(await db().study.findUniqueOrThrow({ where: { id: studyId } }))
  const files: GoldFiles = {}
  for (const name of goldTables) {
    const { headers, rows } = await goldTable(study, name)
    files[`${name}.csv`] = streamCsv(headers, rows)
  }
  return files
}
