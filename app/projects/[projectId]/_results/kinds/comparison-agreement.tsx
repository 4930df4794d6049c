import type { ReactElement } from 'react'
import type { ComparisonReport } from '@/lib/analysis/kind-reports'
import { inPercent, readFirstChosen } from '@/lib/reports/words/kinds'
import type { View } from '../view'
import { AgreementCard, NominalRaters } from './nominal-agreement'
import { CriterionLine } from './parts'

export function ComparisonAgreement({ view }: { view: View<ComparisonReport> }): ReactElement {
  const { firstChosen } = view.criterion
  const position = {
    question: 'Does the position matter?',
    result: inPercent(firstChosen),
    percent: true,
    reading: readFirstChosen(firstChosen),
    method: 'The share of decided pairs won by the text shown first. With shuffled positions, it should be near 50%.',
  }
  return (
    <>
      <CriterionLine view={view} />
      <AgreementCard view={view} third={position} />
      <NominalRaters view={view} />
    </>
  )
}
