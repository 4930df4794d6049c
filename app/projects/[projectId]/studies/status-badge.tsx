import type { ReactElement } from 'react'
import type { Study } from '@/lib/studies/open-study'
import { Badge } from '@/app/_ui/badge'

const looks = {
  draft: ['plain', 'Draft'],
  running: ['good', 'Running'],
  paused: ['warn', 'Paused'],
  closed: ['info', 'Closed'],
} as const

export function StatusBadge({ status }: { status: Study['status'] }): ReactElement {
  const [tone, label] = looks[status]
  return <Badge tone={tone}>{label}</Badge>
}
