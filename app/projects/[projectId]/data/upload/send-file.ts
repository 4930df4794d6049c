import { apiAddress, ApiError } from '@/app/_ui/call-api'
import type { InputOf, JsonRoute, ReplyOf } from '@/app/api/v1/_endpoints/routes'

export function fileSize(bytes: number): string {
  if (bytes < 1e6) return `${Math.ceil(bytes / 1e3)} kB`
  return bytes < 1e9 ? `${(bytes / 1e6).toFixed(bytes < 1e7 ? 1 : 0)} MB` : `${(bytes / 1e9).toFixed(1)} GB`
}

/** Posts a file to the API. Unlike `fetch`, this can tell how much of it has been sent. */
export function sendFile<R extends JsonRoute>(
  route: R,
  input: InputOf<R>,
  file: Blob,
  onProgress?: (share: number) => void,
): Promise<ReplyOf<R>> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest()
    request.open('POST', apiAddress(route, input))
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
