'use client'

import dynamic from 'next/dynamic'
import { useEffect, useState, type ReactElement } from 'react'
import { callApi } from '@/app/_ui/call-api'
import { Card } from '@/app/_ui/card'
import { Notice } from '@/app/_ui/notice'
import type { Plan } from '@/lib/results/plan-study'
import type { Draft } from './budget-planner'

// The t distribution adds 50 kB, for which the rest of the study's page need not wait.
const WhatIf = dynamic(() => import('./what-if').then((loaded) => loaded.WhatIf), { ssr: false })
const BudgetPlanner = dynamic(() => import('./budget-planner').then((loaded) => loaded.BudgetPlanner), { ssr: false })

interface PlanningProps {
  projectId: string
  studyId: string
  /** Given for a draft that the user may change, which can then be planned from a budget. */
  draft?: Pick<Draft, 'design' | 'version'>
}

/** What a study can detect and what it costs. It loads by itself; give it a `key` that changes with the design. */
export function Planning({ projectId, studyId, draft }: PlanningProps): ReactElement {
  // Until one is chosen, the server takes the study that a draft follows.
  const [pilotId, setPilotId] = useState<string>()
  const [{ plan, problem }, setLoaded] = useState<{ plan?: Plan; problem?: string }>({})
  useEffect(() => {
    let current = true
    void callApi('GET /projects/{projectId}/studies/{studyId}/plan', { projectId, studyId, pilotId })
      .then(
        (plan) => ({ plan }),
        (failure: Error) => ({ problem: failure.message }),
      )
      .then((loaded) => current && setLoaded(loaded))
    return () => void (current = false)
  }, [projectId, studyId, pilotId])

  return (
    <>
      <Card
        title="What can this study detect?"
        description="The smallest true difference between two systems’ means that it finds four times in five, at 5% with Holm’s correction. Try other sizes here; the design stays as it is."
      >
        {plan ? (
          <WhatIf plan={plan} studyId={studyId} pilotId={pilotId ?? plan.pilot?.id ?? studyId} onPilot={setPilotId} />
        ) : problem ? (
          <Notice tone="warn">{problem}</Notice>
        ) : (
          <p role="status" className="text-muted min-h-40 text-sm">
            Working it out…
          </p>
        )}
      </Card>
      {plan && draft && (
        <Card
          id="budget"
          title="Plan from a budget"
          description="Say what you can spend, or what you need to find. The proposal gives most sources one rater, and a random share of them three, so that you can still report agreement."
        >
          <BudgetPlanner plan={plan} draft={{ projectId, studyId, ...draft }} />
        </Card>
      )}
    </>
  )
}
