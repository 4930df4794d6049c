import type { ReactElement, ReactNode } from 'react'
import { openProject } from '../../_session/page-access'
import { Shell } from '../../_ui/shell'
import { Tabs } from '../../_ui/tabs'

const sections = {
  '': 'Overview',
  '/data': 'Data',
  '/batches': 'Batches',
  '/studies': 'Studies',
  '/ratings': 'Imported ratings',
  '/team': 'Team',
  '/settings': 'Settings',
}

export default async function ProjectLayout(props: {
  params: Promise<{ projectId: string }>
  children: ReactNode
}): Promise<ReactElement> {
  const { actor, project } = await openProject((await props.params).projectId)
  const base = `/projects/${project.id}`
  const tabs = Object.entries(sections).map(([path, label]) => ({
    href: base + path,
    label,
    also: path === '/data' ? `${base}/mining` : undefined,
  }))
  return (
    <Shell actor={actor} project={project} nav={<Tabs label="Project" tabs={tabs} className="-mb-px" />}>
      {props.children}
    </Shell>
  )
}
