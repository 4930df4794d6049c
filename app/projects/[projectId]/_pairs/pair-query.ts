/** The pair browser's state, as it stands in the address and as the API takes it. */
export interface PairQuery {
  system: string[]
  range: string[]
  column: string[]
  item?: string
  flag?: 'copy' | 'empty' | 'none'
  search?: string
  sort?: string
}

export type SearchParams = Record<string, string | string[] | undefined>

export function readPairQuery(params: SearchParams): PairQuery {
  const all = (name: string) => [params[name] ?? []].flat().filter(Boolean)
  const [flag] = all('flag') as PairQuery['flag'][]
  return {
    system: all('system'),
    range: all('range'),
    column: all('column'),
    item: all('item')[0],
    flag,
    search: all('search')[0],
    sort: all('sort')[0],
  }
}

export function queryString(query: Partial<PairQuery> & { format?: string }): string {
  const entries = Object.entries(query).flatMap(([name, value]) => [value ?? []].flat().map((one) => [name, one]))
  return `?${new URLSearchParams(entries.filter(([, value]) => value !== ''))}`
}
