type Chunk = string | Uint8Array

export interface Download {
  name: string
  type: string
  body: Chunk | AsyncIterable<Chunk>
}

function toStream(chunks: AsyncIterable<Chunk>): ReadableStream<Uint8Array> {
  const iterator = chunks[Symbol.asyncIterator]()
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await iterator.next()
      if (done) controller.close()
      else controller.enqueue(typeof value === 'string' ? Buffer.from(value) : value)
    },
    cancel: async () => void (await iterator.return?.()),
  })
}

/** A file to save. Check permission before making a stream: once it flows, the status has been sent. */
export function download(file: Download): Response {
  const name = file.name.toWellFormed().replace(/[\p{Cc}/\\]/gu, '_')
  const plain = name.replace(/[^\w.-]+/g, '_')
  const encoded = encodeURIComponent(name).replace(/['()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`)
  const { body } = file
  return new Response(typeof body === 'string' || body instanceof Uint8Array ? Buffer.from(body) : toStream(body), {
    headers: {
      'content-type': file.type,
      'content-disposition': `attachment; filename="${plain}"; filename*=UTF-8''${encoded}`,
      'cache-control': 'no-store',
    },
  })
}
