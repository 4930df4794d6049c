/** @param {Record<string, string>} headers */
const asList = (headers) => Object.entries(headers).map(([key, value]) => ({ key, value }))

/** @type {import('next').NextConfig} */
const config = {
  poweredByHeader: false,
  devIndicators: false,
  agentRules: false,
  experimental: { agentUpgrade: false },
  allowedDevOrigins: ['127.0.0.1'],
  serverExternalPackages: ['pg-boss', 'undici', 'usearch'],
  outputFileTracingRoot: import.meta.dirname,
  // `npm run typecheck` does this, so that a user's first start need not wait for it.
  typescript: { ignoreBuildErrors: true },
  images: { unoptimized: true },
  headers: async () => [
    // The address of a rater's page is that rater's key. Pages get their content security policy in proxy.ts.
    { source: '/:path*', headers: asList({ 'Referrer-Policy': 'no-referrer', 'X-Content-Type-Options': 'nosniff' }) },
    {
      source: '/api/:path*',
      headers: asList({
        'Content-Security-Policy': `default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'`,
      }),
    },
  ],
}

export default config
