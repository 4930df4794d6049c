import { clsx } from 'clsx'
import Link from 'next/link'
import type { ComponentProps, ReactElement } from 'react'

const variants = {
  primary: 'bg-accent text-on-accent shadow-xs hover:brightness-110',
  secondary: 'border border-edge/50 bg-surface text-ink shadow-xs hover:bg-sunken',
  quiet: 'text-muted hover:bg-sunken hover:text-ink',
  danger: 'border border-bad/40 bg-surface text-bad hover:bg-bad-soft',
}
const sizes = { small: 'min-h-8 px-2.5 text-sm', normal: 'min-h-9 px-3.5 text-sm', large: 'min-h-11 px-6 text-base' }

export interface ButtonLook {
  variant?: keyof typeof variants
  size?: keyof typeof sizes
  className?: string
}

export const buttonClass = ({ variant = 'secondary', size = 'normal', className }: ButtonLook = {}): string =>
  clsx(
    'inline-flex shrink-0 items-center justify-center gap-1.5 rounded-lg font-medium whitespace-nowrap',
    'disabled:cursor-not-allowed disabled:opacity-50 [&_svg]:size-4 [&_svg]:shrink-0',
    variants[variant],
    sizes[size],
    className,
  )

export function Button({ variant, size, className, ...props }: ButtonLook & ComponentProps<'button'>): ReactElement {
  return <button type="button" className={buttonClass({ variant, size, className })} {...props} />
}

export function ButtonLink({
  variant,
  size,
  className,
  ...props
}: ButtonLook & ComponentProps<typeof Link>): ReactElement {
  return <Link className={buttonClass({ variant, size, className })} {...props} />
}

/** A plain link to a file, which the router must neither prefetch nor intercept. */
export function DownloadLink({ variant, size, className, ...props }: ButtonLook & ComponentProps<'a'>): ReactElement {
  return <a download className={buttonClass({ variant, size, className })} {...props} />
}
