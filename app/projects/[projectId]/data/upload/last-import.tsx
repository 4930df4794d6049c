'use client'

import { type ReactElement, useEffect, useState } from 'react'
import { callApi } from '@/app/_ui/call-api'
import { Notice } from '@/app/_ui/notice'
import type { ImportOutcome } from '@/lib/corpora/import-outcome'
import { ImportedNotice } from './imported-notice'

/** If this fails, the outcome is merely shown once more. */
export const forgetOutcome = (projectId: string): Promise<unknown> =>
  callApi('DELETE /projects/{projectId}/import-outcome', { projectId }).catch(() => {})

interface LastImportProps {
  projectId: string
  outcome?: ImportOutcome
  /** The data set whose page this is. */
  datasetId?: string
}

/** Shows how the user's last import ended, once. It stays until the page is left, though the server forgets it. */
export function LastImport({ projectId, outcome: sent, datasetId }: LastImportProps): ReactElement | null {
  const [outcome, setOutcome] = useState(sent)
  if (sent && sent !== outcome) setOutcome(sent)
  useEffect(() => {
    if (sent) void forgetOutcome(projectId)
  }, [projectId, sent])
  if (!outcome) return null
  const { file, imported, error } = outcome
  return (
    <div className="mb-6">
      {imported ? (
        <ImportedNotice
          imported={imported}
          href={imported.id === datasetId ? undefined : `/projects/${projectId}/data/${imported.id}`}
        />
      ) : (
        <Notice tone="bad" title={`Nothing was imported from ${file}`}>
          {error}
        </Notice>
      )}
    </div>
  )
}
