import type { Prisma } from './client'

/**
 * For Prisma: a data set that failed or cancelled batches left empty. It is not listed and holds no name, but stays,
 * since its batches say what went wrong and can be retried.
 */
export const abandoned = {
  sources: { none: {} },
  batches: { some: {}, every: { status: { in: ['failed', 'cancelled'] } } },
} satisfies Prisma.DatasetWhereInput
