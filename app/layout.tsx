import type { Metadata } from 'next'
import type { ReactElement, ReactNode } from 'react'
import './globals.css'

export const metadata: Metadata = {
  title: { default: 'ParaPanel', template: '%s · ParaPanel' },
  robots: { index: false },
}

// Every page depends on who asks, and carries a fresh nonce for its scripts.
export const dynamic = 'force-dynamic'

export default function RootLayout({ children }: { children: ReactNode }): ReactElement {
  return (
    <html lang="en">
      <body>{children}</body>
    </html>
  )
}
