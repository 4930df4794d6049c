import { createExample } from '@/lib/example/create-example'
import { created, endpoint, nothing } from '../../_http/endpoint'

export const exampleEndpoints = [
  endpoint({
    method: 'POST',
    path: '/example-project',
    summary: 'Create the example project',
    input: nothing,
    reply: created,
    run: createExample,
  }),
]
