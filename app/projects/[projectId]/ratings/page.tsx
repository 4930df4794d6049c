import { FileUp } from 'lucide-react'
import type { Metadata } from 'next'
import Link from 'next/link'
import type { ReactElement } from 'react'
import { openProject, orNotFound } from '@/app/_session/page-access'
import { Badge } from '@/app/_ui/badge'
import { ButtonLink } from '@/app/_ui/button'
import { Card } from '@/app/_ui/card'
import { Empty } from '@/app/_ui/empty'
import { dateTime } from '@/app/_ui/format'
import { PageHeader } from '@/app/_ui/page-header'
import { Pager } from '@/app/_ui/pager'
import { Table } from '@/app/_ui/table'
import { listRatingSets } from '@/lib/ratings/imported/list-rating-sets'
import { count, listOf } from '@/lib/stats/format'
import { Headers } from '../_results/value'

export const metadata: Metadata = { title: 'Imported ratings' }

export default async function RatingSetsPage(props: {
  params: Promise<{ projectId: string }>
  searchParams: Promise<{ offset?: string }>
}): Promise<ReactElement> {
  const [{ projectId }, { offset }] = await Promise.all([props.params, props.searchParams])
  const { actor, canEdit } = await openProject(projectId)
  const page = await orNotFound(listRatingSets(actor, { projectId, offset }))
  const ratings = `/projects/${projectId}/ratings`
  const importLink = canEdit && (
    <ButtonLink variant="primary" href={`${ratings}/import`}>
      Import ratings
    </ButtonLink>
  )
  return (
    <>
      <PageHeader
        title="Imported ratings"
        description="Ratings that were collected elsewhere get the same results as a study run here."
        actions={page.total > 0 && importLink}
      />
      {page.total === 0 ? (
        <Empty icon={<FileUp />} title="No ratings have been imported" actions={importLink}>
          Bring a table with an item, a rater and a score on any whole-number scale, from a spreadsheet, MTurk or Label
          Studio. You get agreement, significance and how well metrics follow your raters.
        </Empty>
      ) : (
        <Card flush>
          <Table label="Imported ratings">
            <Headers left={['Name', 'Criteria']} right={['Ratings', 'Raters', 'Systems', 'Imported']} />
            <tbody>
              {page.items.map(({ id, name, summary, createdAt }) => (
                <tr key={id}>
                  <th scope="row" className="space-x-2">
                    <Link prefetch={false} href={`${ratings}/${id}`} className="link">
                      {name}
                    </Link>
                    {summary.simulated && <Badge tone="warn">simulated</Badge>}
                  </th>
                  <td className="min-w-48">{listOf(summary.criteria, 4)}</td>
                  {[summary.ratings, summary.raters, summary.systems].map((value, at) => (
                    <td key={at} className="number">
                      {count(value)}
                    </td>
                  ))}
                  <td className="number text-muted">{dateTime(createdAt)}</td>
                </tr>
              ))}
            </tbody>
          </Table>
          <Pager page={page} />
        </Card>
      )}
    </>
  )
}
