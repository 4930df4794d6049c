import { formatRange, type Cut } from '@/inference/mining/cuts'

/** Cuts as the query that this page, the pair browser and the API all read. */
export const rangeQuery = (cuts: Cut[], more: Record<string, string> = {}): string =>
  new URLSearchParams([...cuts.map((cut) => ['range', formatRange(cut)]), ...Object.entries(more)]).toString()
