import type { ReactElement } from 'react'
import { Empty } from '@/app/_ui/empty'
import { CriterionChoices } from '../choices'
import type { AnyView } from '../view'

export function Unrated({ view }: { view: AnyView }): ReactElement {
  return (
    <>
      <CriterionChoices view={view} />
      <Empty title={`No rating of ${view.criterion.label} counts yet`}>
        Choose another criterion, or come back when more has been rated.
      </Empty>
    </>
  )
}
