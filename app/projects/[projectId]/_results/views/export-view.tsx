import { SlidersHorizontal } from 'lucide-react'
import type { ReactElement } from 'react'
import { ButtonLink, DownloadLink } from '@/app/_ui/button'
import { Card } from '@/app/_ui/card'
import { tableFormats, type ExportName, type TableName } from '@/lib/reports/export-names'
import { methodsParagraph } from '@/lib/reports/methods'
import { hasJudges } from '@/lib/reports/words/judges'
import { slicedColumns } from '@/lib/reports/words/slices'
import { listOf } from '@/lib/stats/format'
import { exportHref, linkTo, type AnyView } from '../view'
import { TableCard } from './table-card'

interface Offer {
  title: string
  text: string
  files: ExportName[]
  table?: TableName
}

const formatNames: Record<string, string> = {
  tex: 'LaTeX',
  md: 'Markdown',
  csv: 'CSV',
  xlsx: 'xlsx',
  json: 'JSON',
  html: 'HTML',
  txt: 'Text',
  zip: 'Zip',
}

const table = (name: TableName, title: string, text: string): Offer => ({
  title,
  text,
  table: name,
  files: tableFormats.map((format) => `${name}.${format}` as const),
})

const reports: Offer[] = [
  { title: 'Ratings', text: 'One row per rating and system, with the texts.', files: ['ratings.csv', 'ratings.json'] },
  {
    title: 'Agreement report',
    text: 'Every coefficient with its interval. The HTML file stands alone, and prints well.',
    files: ['agreement.html', 'agreement.csv', 'agreement.json'],
  },
  { title: 'All results', text: 'Every number of this dashboard.', files: ['results.json'] },
  {
    title: 'Bundle',
    text: 'Ratings, scores and settings, from which “parapanel analyze” recomputes every number.',
    files: ['bundle.zip'],
  },
]

export function ExportView({ view }: { view: AnyView }): ReactElement {
  const { report } = view
  const scored = report.metrics.length > 0
  const sliced = slicedColumns(report)
  const tables = [
    table(
      'human',
      'Human evaluation',
      report.criteria.length > 0
        ? 'Systems by criteria with agreement beneath, as Table 4 of the document-paraphrase paper.'
        : 'Each system’s results, with intervals and agreement.',
    ),
    scored &&
      table('automatic', 'Automatic evaluation', 'Systems by metrics, as Table 2 of the document-paraphrase paper.'),
    table(
      'pairs',
      'Pairs',
      'Single pairs with scores and ratings, as Table 1 of the sentence-paraphrase paper: ten for a paper, all in a spreadsheet.',
    ),
    sliced.length > 0 &&
      table('slices', `Results by ${listOf(sliced)}`, 'Each system within each value, with intervals.'),
    report.systems.length > 1 && table('tests', 'Differences between systems', 'Every test, with its effect size.'),
    table('agreement', 'Agreement', 'Every coefficient, with its interval.'),
    table('raters', 'Raters', 'Each rater’s habits, and their agreement with the others.'),
    scored &&
      table(
        'correlations',
        'Metrics against people',
        'How closely each metric follows people, and the tests between metrics.',
      ),
    hasJudges(report) && table('judges', 'Judges', 'The alt-test of each judge, and its bias by system and by length.'),
  ].filter((offer) => offer !== false)

  const laidOut = tables.find(({ table }) => table === view.query.table)?.table

  const links = (title: string, files: ExportName[]) =>
    files.map((file) => {
      const format = formatNames[file.split('.')[1]]
      return (
        <DownloadLink key={file} size="small" href={exportHref(view, file)}>
          <span aria-hidden>{format}</span>
          <span className="sr-only">{`${title} (${format})`}</span>
        </DownloadLink>
      )
    })
  const list = (offers: Offer[]) => (
    <ul>
      {offers.map(({ title, text, files, table }) => (
        <li key={title} className="flex flex-wrap items-center gap-x-6 gap-y-2 border-t px-5 py-3">
          <div className="min-w-0 flex-1 basis-72 text-sm">
            <p className="font-medium">{title}</p>
            <p className="text-muted">{text}</p>
          </div>
          <div className="flex flex-wrap gap-2">
            {table && (
              <ButtonLink
                size="small"
                variant="quiet"
                prefetch={false}
                href={`${linkTo(view, 'export', { table })}#table`}
                aria-label={`Lay out and preview: ${title}`}
              >
                <SlidersHorizontal aria-hidden />
                Lay out
              </ButtonLink>
            )}
            {links(title, files)}
          </div>
        </li>
      ))}
    </ul>
  )
  return (
    <>
      <Card
        flush
        title="Data and reports"
        description="Raters appear under their pseudonyms. Every file follows the choices above."
      >
        {list(reports)}
      </Card>
      <Card flush title="Tables for a paper" description="Each LaTeX file compiles as it is, and uses booktabs.">
        {list(tables)}
      </Card>
      {laidOut && <TableCard view={view} name={laidOut} />}
      <Card
        title="Methods paragraph"
        description={`A draft for your paper. Add who the raters were${report.about.study?.people?.pay ? '' : ', and what they were paid'}.`}
        actions={links('Methods paragraph', ['methods.txt', 'methods.tex'])}
      >
        <p className="max-w-3xl font-serif leading-relaxed wrap-anywhere">{methodsParagraph(report)}</p>
      </Card>
      <Card
        title="Datasheet"
        description="A Human Evaluation Datasheet (HEDS 3.0) for your appendix. It is filled in with what ParaPanel knows, and the questions that are left for you are marked."
        actions={links('Datasheet', ['datasheet.md', 'datasheet.tex'])}
      />
    </>
  )
}
