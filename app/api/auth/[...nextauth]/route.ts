import { NextRequest } from 'next/server'
import NextAuth from 'next-auth'
import { authOptions } from '../../../_session/auth-options'
import { errorResponse } from '../../_http/error-response'
import { boundedBody } from '../../_http/read-input'

const handle = (request: NextRequest, context: { params: Promise<{ nextauth: string[] }> }): Promise<Response> =>
  NextAuth(request, context, authOptions())

// NextAuth would read a body of any size into memory, from anyone.
const handleBounded: typeof handle = (request, context) =>
  boundedBody(request).then(
    (body) => handle(new NextRequest(request.url, { method: 'POST', headers: request.headers, body }), context),
    (error: unknown) => errorResponse(error, 'POST /auth'),
  )

export { handle as GET, handleBounded as POST }
