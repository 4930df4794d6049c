import { earlierStudies } from '../../studies/earlier-studies'
import { extensionsOf } from '../../studies/extensions'
import type { Study } from '../../studies/open-study'
import type { History } from '../history'

/** Earlier studies go by their fingerprints, since their names are for the team. */
export async function loadHistory(study: Study): Promise<History> {
  const { follows } = study.design
  const fingerprints = (await earlierStudies(study)).map(({ fingerprint }) => fingerprint)
  const extensions = extensionsOf(study)
  return {
    ...(follows &&
      fingerprints.length > 0 && { follows: { sources: follows.sources, raters: follows.raters, fingerprints } }),
    ...(extensions.length > 0 && { extensions }),
  }
}
