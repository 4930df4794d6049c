import { ApiError } from '@/app/_ui/call-api'

export function fileSize(bytes: number): string {
  if (bytes < 1e6) return `${Math.ceil(bytes / 1e3)} kB`
  return bytes < 1e9 ? `${(bytes / 1e6).toFixed(bytes < 1e7 ? 1 : 0)} MB` : `${(bytes / 1e9).toFixed(1)} GB`
}

/** Posts a file to the API. Unlike `fetch`, this can tell how much of it has been sent. */
export function sendFile<Result>(
  path: string,
  query: Record<string, string | boolean | object | undefined>,
  file: Blob,
  onProgress?: (share: number) => void,
): Promise<Result> {
  const fields = Object.entries(query).flatMap(([name, values]) =>
    [values ?? []]
      .flat()
      .flatMap((value) => (value === '' ? [] : [[name, typeof value === 'string' ? value : JSON.stringify(value)]])),
  )
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest()
    request.open('POST', `/api/v1${path}?${new URLSearchParams(fields)}`)
    request.setRequestHeader('content-type', 'application/octet-stream')
    request.responseType = 'json'
    request.upload.onprogress = ({ loaded, total }) => onProgress?.(loaded / total)
    request.onloadend = () => {
      const { status, response } = request
      if (status === 200 && response) return resolve(response)
      const cause =
        status === 413
          ? 'A proxy in front of the server refuses a file of this size.'
          : 'The file did not arrive. Check your connection, and choose the file again if it has changed since.'
      reject(new ApiError(status, response?.error?.message ?? cause, response?.error?.fields))
    }
    request.send(file)
  })
}
