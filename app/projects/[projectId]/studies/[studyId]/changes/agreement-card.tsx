import type { ReactElement } from 'react'
import { Badge, type BadgeTone } from '@/app/_ui/badge'
import { Card } from '@/app/_ui/card'
import { counted } from '@/app/_ui/format'
import { Table } from '@/app/_ui/table'
import type { AgreementChange, EarlierComparison } from '@/lib/results/compare-with-earlier'
import { IntervalChart } from '../../../_results/charts/interval-chart'
import { Headers, Value } from '../../../_results/value'

const VERDICTS: Record<AgreementChange['verdict'], [BadgeTone, string]> = {
  higher: ['good', 'Raters agree more'],
  lower: ['bad', 'Raters agree less'],
  unclear: ['plain', 'No clear change'],
  'not-comparable': ['plain', 'Another kind of question'],
  unrated: ['plain', 'Not rated yet'],
  added: ['info', 'New criterion'],
  removed: ['plain', 'No longer asked'],
}

function Side({ of }: { of: AgreementChange['before'] }): ReactElement {
  return (
    <td className="number">
      {of ? (
        <>
          <Value of={of.agreement} />
          <span className="text-muted block text-xs">
            {counted(of.sources, 'source')}, {counted(of.raters, 'rater')}
          </span>
        </>
      ) : (
        <span className="text-muted text-xs">no ratings</span>
      )}
    </td>
  )
}

export function AgreementCard({
  comparison,
  earlier,
}: {
  comparison: EarlierComparison
  earlier: string
}): ReactElement {
  const { agreement, simulated, partial } = comparison
  const rows = agreement.flatMap(({ label, before, after, difference }) =>
    before && after && difference?.value != null
      ? [
          { label: `${label}, before`, ...before.agreement, color: '#8b8b94' },
          { label: `${label}, now`, ...after.agreement },
        ].filter((row) => row.value !== null)
      : [],
  )
  return (
    <Card
      flush
      title="Agreement before and after"
      description={`How well raters agreed in “${earlier}” and in this study, with 95% intervals. 1 is perfect agreement, and 0 is what chance would give.`}
    >
      <Table label="Alpha by criterion">
        <Headers left={['Criterion']} right={['Before', 'Now', 'Change', 'Reading']} />
        <tbody>
          {agreement.map(({ criterion, label, reworded, before, after, difference, verdict }) => (
            <tr key={criterion}>
              <th scope="row" className="min-w-40">
                {label} {reworded && <Badge tone="info">reworded</Badge>}
                <span className="text-muted block text-xs font-normal">
                  {[...new Set([before?.label, after?.label].filter(Boolean))].join(', then ')}
                </span>
              </th>
              <Side of={before} />
              <Side of={after} />
              <td className="number">{difference && <Value of={difference} />}</td>
              <td className="number">
                <Badge tone={VERDICTS[verdict][0]}>{VERDICTS[verdict][1]}</Badge>
              </td>
            </tr>
          ))}
        </tbody>
      </Table>
      <div className="space-y-3 border-t p-5">
        {rows.length > 0 && (
          <IntervalChart
            zero
            rows={rows}
            axis="Krippendorff’s alpha"
            title="Agreement before and after"
            caption="Krippendorff’s alpha in the earlier study and in this one, with 95% intervals."
            note={[simulated && 'Simulated ratings', partial && 'Partial data'].filter(Boolean).join(' · ')}
          />
        )}
        <p className="text-muted max-w-prose text-xs">
          A change counts as clear if its interval leaves out 0. The intervals allow for which sources were drawn, but
          not for who rated. New wording, other raters and other systems can each change agreement.
        </p>
      </div>
    </Card>
  )
}
