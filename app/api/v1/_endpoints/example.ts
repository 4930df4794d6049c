import { z } from 'zod'
import { createExample } from '@/lib/example/create-example'
import { endpoint } from '../../_http/endpoint'

export const exampleEndpoints = [
  endpoint({
    method: 'POST',
    path: '/example-project',
    summary: 'Create the example project',
    input: z.object({}),
    run: createExample,
  }),
]
