/** Splits `owner/name@commit`, the form in which a signature cites a model. Any other name has no revision. */
export function splitRevision(name: string): { repository: string; revision?: string } {
  const [, repository = name, revision] = /^(.+)@([0-9a-f]{7,40})$/.exec(name) ?? []
  return { repository, revision }
}
