import { isScale, scaleResults, type Report } from '../analysis/report'
import type { Evaluation } from '../ratings/evaluation'
import { ratingRows } from '../ratings/files/rating-rows'
import { writeRatings } from '../ratings/files/write-ratings'
import { writeDatasheet } from './datasheet/write-datasheet'
import { escapeLatex, UNICODE_MACRO } from './escape-latex'
import type { ExportName, TableFormat, TableName } from './export-names'
import type { GoldFiles } from './gold-labels'
import { methodsParagraph } from './methods'
import { reportBundle } from './report-bundle'
import { resultsTables, type TableRequest } from './results-tables'
import { toHtml } from './to-html'
import { EARLIER_LOOKS } from './words/assisted'
import { writeTables } from './write-tables'

const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`

/** The content of one export, in pieces. `gold` goes into the bundle of a study that was adjudicated. */
export async function* writeExport(
  name: ExportName,
  evaluation: Evaluation,
  whole: Report,
  request: TableRequest = {},
  gold?: GoldFiles,
): AsyncGenerator<string | Uint8Array> {
  const report = scaleResults(whole)
  const { about, simulated, notices, options, raters, sample } = report
  switch (name) {
    case 'ratings.csv':
    case 'ratings.json':
      return yield* writeRatings(
        name,
        ratingRows(evaluation, ({ excluded }) => options.excluded === 'include' || excluded === undefined),
      )
    case 'agreement.json': {
      const criteria = whole.criteria.map((each) => {
        // Scripts rely on a scale's fields. The other kinds have fewer, and come whole.
        if (!isScale(each)) return each
        const { kind, criterion, label, scale, sample, lead, agreement, systems, raters, raterPairs, errors } = each
        return { kind, criterion, label, scale, sample, lead, agreement, systems, raters, raterPairs, errors }
      })
      return yield json({
        notices,
        simulated,
        about,
        options,
        sample,
        raters,
        criteria,
        withExcluded: report.withExcluded,
      })
    }
    case 'agreement.html':
      return yield toHtml(report)
    case 'results.json':
      return yield json(whole)
    case 'methods.txt':
      return yield `${methodsParagraph(report)}\n`
    case 'methods.tex': {
      const paragraph = escapeLatex(methodsParagraph(report))
      return yield `${paragraph.includes('\\unichr') ? `${UNICODE_MACRO}\n` : ''}${paragraph}\n`
    }
    case 'datasheet.md':
    case 'datasheet.tex':
      return yield writeDatasheet(name === 'datasheet.md' ? 'md' : 'tex', evaluation.criteria, report)
    case 'bundle.zip':
      return yield* reportBundle(evaluation, whole, gold)
    default: {
      const [table, format] = name.split('.') as [TableName, TableFormat]
      const warnings = notices.map(({ text }) => text)
      if (report.rounds && (table === 'human' || table === 'tests')) warnings.push(EARLIER_LOOKS)
      return yield* writeTables(resultsTables(table, format, evaluation, report, request), format, warnings)
    }
  }
}
