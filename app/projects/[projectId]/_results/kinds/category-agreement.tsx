import type { ReactElement } from 'react'
import { Card } from '@/app/_ui/card'
import { Table } from '@/app/_ui/table'
import type { CategoryReport } from '@/lib/analysis/kind-reports'
import { readNominal } from '@/lib/reports/words/kinds'
import { count, percent, plural } from '@/lib/stats/format'
import { HeatMap } from '../charts/heat-map'
import { Headers, Value } from '../value'
import type { View } from '../view'
import { AgreementCard, NominalRaters } from './nominal-agreement'
import { CriterionLine, Opens, textsOf } from './parts'

export function CategoryAgreement({ view }: { view: View<CategoryReport> }): ReactElement {
  const { labels, confusions } = view.criterion
  const [weakest, ...others] = labels
    .filter(({ alpha }) => alpha.value !== null)
    .sort((a, b) => a.alpha.value! - b.alpha.value!)
  // Two labels that exclude each other are equally hard.
  const hardest =
    others.length > 1
      ? {
          question: 'Which label is the hardest?',
          result: weakest.alpha,
          reading: `${readNominal('alpha-nominal', weakest.alpha)} on “${weakest.label}”`,
          method: 'The lowest of the labels’ own alphas. A clearer guideline for this label may help most.',
        }
      : undefined
  return (
    <>
      <CriterionLine view={view} />
      <AgreementCard view={view} third={hardest} />
      {confusions.length > 0 && <Confusions view={view} />}
      <NominalRaters view={view} />
    </>
  )
}

function Confusions({ view }: { view: View<CategoryReport> }): ReactElement {
  const { criterion, note } = view
  const used = criterion.labels.filter(({ chosen }) => chosen > 0)
  const names = used.map(({ label }) => label)
  const reading = 'Where one rater chose the row’s label, how often another chose it too, or the column’s in its place.'
  return (
    <div className="grid items-start gap-5 lg:grid-cols-2">
      <Card title="Which labels do raters confuse?" description={`${reading} A cell opens those texts.`}>
        <HeatMap
          title={`${criterion.label}: confusions`}
          caption={reading}
          note={note}
          rows={names}
          columns={names}
          cells={criterion.confusions.map(({ a, b, n, share }) => ({
            row: names.indexOf(a),
            column: names.indexOf(b),
            strength: a === b ? share : -share,
            text: percent(share),
            title: `${a === b ? `Both chose ${a}` : `${b} in place of ${a}`}: ${percent(share, 1)}, in ${plural(n, 'text')}`,
            href: textsOf(view, { label: a, also: a === b ? undefined : b }),
          }))}
          ends={['Confused', 'agreed']}
        />
      </Card>
      <Card flush title="Agreement by label" description="Krippendorff’s alpha on whether each label applies.">
        <Table label="Agreement by label">
          <Headers left={['Label', 'Reading']} right={['Alpha', 'Chosen']} />
          <tbody>
            {used.map(({ label, alpha, chosen }) => (
              <tr key={label}>
                <th scope="row">
                  <Opens href={textsOf(view, { label, sort: 'disputed' })}>{label}</Opens>
                </th>
                <td>{readNominal('alpha-nominal', alpha)}</td>
                <td className="number">
                  <Value of={alpha} />
                </td>
                <td className="number">{count(chosen)}</td>
              </tr>
            ))}
          </tbody>
        </Table>
      </Card>
    </div>
  )
}
