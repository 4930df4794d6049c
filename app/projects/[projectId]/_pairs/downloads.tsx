import { Download } from 'lucide-react'
import type { ReactElement } from 'react'
import { DownloadLink } from '@/app/_ui/button'

const labels = { csv: 'CSV', xlsx: 'xlsx', jsonl: 'JSON Lines', txt: 'Lines', tex: 'LaTeX', md: 'Markdown' }

interface DownloadsProps<Format> {
  what: string
  formats: Format[]
  href: (format: NoInfer<Format>) => string
}

export function Downloads<Format extends keyof typeof labels>(props: DownloadsProps<Format>): ReactElement {
  return (
    <div className="text-muted flex items-center gap-0.5">
      <Download className="mr-1 size-4" aria-hidden />
      {props.formats.map((format) => (
        <DownloadLink
          key={format}
          variant="quiet"
          size="small"
          href={props.href(format)}
          aria-label={`Download ${props.what} as ${labels[format]}`}
        >
          {labels[format]}
        </DownloadLink>
      ))}
    </div>
  )
}
