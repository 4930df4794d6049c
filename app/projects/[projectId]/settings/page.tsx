import type { ReactElement } from 'react'
import { listAudit } from '@/lib/projects/list-audit'
import { openProject, orNotFound } from '../../../_session/page-access'
import { ApiButton } from '../../../_ui/api-button'
import { AuditLog } from '../../../_ui/audit-log'
import { Card } from '../../../_ui/card'
import { PageHeader } from '../../../_ui/page-header'
import { ProjectForm } from './project-form'

export const metadata = { title: 'Settings' }

export default async function SettingsPage(props: {
  params: Promise<{ projectId: string }>
  searchParams: Promise<{ offset?: string }>
}): Promise<ReactElement> {
  const { projectId } = await props.params
  const { actor, project } = await openProject(projectId)
  const audit = await orNotFound(listAudit(actor, { projectId, offset: (await props.searchParams).offset, limit: 25 }))
  return (
    <>
      <PageHeader title="Settings" />
      {project.role === 'owner' && (
        <div className="mb-6 grid items-start gap-6 lg:grid-cols-[3fr_2fr]">
          <Card title="Project">
            <ProjectForm project={project} />
          </Card>
          <Card
            title="Delete this project"
            description="This removes its texts, studies, raters and every rating, for good. Export what you need first."
          >
            <ApiButton
              route="DELETE /projects/{projectId}"
              input={{ projectId }}
              then="/"
              variant="danger"
              confirm={{
                title: 'Delete this project?',
                text: (
                  <>
                    Ratings cannot be made again. To go on, type <strong>{project.name}</strong>.
                  </>
                ),
                field: { name: 'confirm', label: 'The project’s name' },
                button: 'Delete everything',
              }}
            >
              Delete the project
            </ApiButton>
          </Card>
        </div>
      )}
      <AuditLog page={audit} description="Who changed the team, the studies and the raters." />
    </>
  )
}
