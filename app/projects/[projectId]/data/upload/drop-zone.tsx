'use client'

import { clsx } from 'clsx'
import { FileUp } from 'lucide-react'
import { type ReactElement, useEffect, useEffectEvent, useRef, useState } from 'react'
import { fileSize } from './send-file'

/** A file field that is also a place to drop a file. */
export function DropZone({ file, onChoose }: { file?: File; onChoose: (file: File) => void }): ReactElement {
  const [over, setOver] = useState(false)
  const field = useRef<HTMLInputElement>(null)
  const take = () => {
    const chosen = field.current?.files?.[0]
    if (!field.current || !chosen) return
    onChoose(chosen)
    // So that the same file can be chosen again once it has been mended.
    field.current.value = ''
  }
  // A file may have been chosen before the page's script had loaded.
  const takeEarlyChoice = useEffectEvent(take)
  useEffect(() => takeEarlyChoice(), [])

  return (
    <div
      className={clsx(
        'has-focus-visible:outline-accent hover:border-accent relative flex items-center gap-4 rounded-xl border border-dashed px-5 outline-offset-2 has-focus-visible:outline-2',
        over ? 'border-accent bg-accent-soft' : 'border-edge bg-surface',
        file ? 'py-4' : 'flex-col py-14 text-center',
      )}
    >
      <span className="bg-accent-soft text-accent rounded-full p-3">
        <FileUp className="size-6" aria-hidden />
      </span>
      <div className="min-w-0">
        <p className="font-semibold wrap-anywhere">{file?.name ?? 'Drop a file here, or choose one'}</p>
        <p className="text-muted text-sm">
          {file
            ? `${fileSize(file.size)}. Drop or choose another to replace it.`
            : 'CSV, TSV, xlsx, JSON, JSON Lines or plain text, also as gzip, zip or tar.'}
        </p>
      </div>
      <input
        ref={field}
        type="file"
        aria-label="File"
        className="absolute inset-0 size-full cursor-pointer opacity-0"
        onDragEnter={() => setOver(true)}
        onDragLeave={() => setOver(false)}
        onDrop={() => setOver(false)}
        onChange={take}
      />
    </div>
  )
}
