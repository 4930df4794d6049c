import { NextResponse, type NextRequest } from 'next/server'

function contentSecurityPolicy(nonce: string): string {
  // React evaluates code to show a server's stack traces, in development only.
  const development = process.env.NODE_ENV === 'development' ? ` 'unsafe-eval'` : ''
  return [
    `default-src 'self'`,
    `script-src 'nonce-${nonce}' 'strict-dynamic'${development}`,
    // Charts and progress bars set style attributes, which cannot carry a nonce.
    `style-src 'self' 'unsafe-inline'`,
    `img-src 'self' data: blob:`,
    `object-src 'none'`,
    `base-uri 'none'`,
    `form-action 'self'`,
    `frame-ancestors 'self'`,
  ].join('; ')
}

/** Lets a page run only its own scripts. Next.js reads the nonce from the request's header, and marks them with it. */
export function proxy(request: NextRequest): NextResponse {
  const policy = contentSecurityPolicy(btoa(crypto.randomUUID()))
  const headers = new Headers(request.headers)
  headers.set('content-security-policy', policy)
  // A page cannot read its own address, and needs it to come back after signing in.
  headers.set('x-address', request.nextUrl.pathname + request.nextUrl.search)
  const response = NextResponse.next({ request: { headers } })
  response.headers.set('content-security-policy', policy)
  return response
}

// Not the API: Next.js would hold each upload in memory for this function, and cut it off at 10 MB.
export const config = { matcher: '/((?!api/|_next/static/).*)' }
