import { scaleResults, type Report } from '../analysis/report'
import { bundleFiles } from '../ratings/bundle/read-bundle'
import { writeBundle } from '../ratings/bundle/write-bundle'
import type { Evaluation } from '../ratings/evaluation'
import type { GoldFiles } from './gold-labels'
import { methodsParagraph } from './methods'
import { escapeMarkdown } from './to-markdown'

const GOLD_ROWS = `| gold-labels.csv | each question's final answer, and whether it was adjudicated, agreed or is still open; no result uses it |
| decisions.csv | every revision of the adjudicators' decisions, with their reasons |
`

const readme = (report: Report) => `# ${escapeMarkdown(report.about.title)}

${escapeMarkdown(methodsParagraph(scaleResults(report)))}

To recompute every number in results.json, run \`parapanel analyze BUNDLE --json\` on the zip file or on this folder.

| file | content |
| --- | --- |
| ${bundleFiles.manifest} | criteria with their scales and wording, raters, metric signatures, and the options of the analysis |
| ${bundleFiles.ratings} | the ratings that count; rows with the same \`pair\` are one judgement of a text that systems share |
| ${bundleFiles.excluded} | the ratings of excluded raters, if there are any |
| ${bundleFiles.scores} | automatic scores, if there are any, of the rated texts and then of unrated ones, with the counts that corpus-level scores are summed from |
| results.json | the analysis |
`

/** The data together with its report, and a note on how to recompute that. */
export const reportBundle = (evaluation: Evaluation, report: Report, gold?: GoldFiles): AsyncGenerator<Uint8Array> =>
  writeBundle(evaluation, {
    options: report.options,
    files: {
      'README.md': readme(report) + (gold ? GOLD_ROWS : ''),
      'results.json': JSON.stringify(report, null, 2),
      ...gold,
    },
  })
