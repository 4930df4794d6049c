import type { ReactElement } from 'react'
import { Badge } from '@/app/_ui/badge'
import type { Study } from '@/lib/studies/open-study'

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
