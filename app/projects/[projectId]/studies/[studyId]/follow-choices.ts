import type { Follows } from '@/lib/studies/follow-fields'

// The same words in the dialog that starts a follow-up, in the designer and before the launch.

export const sourceChoices: Record<Follows['sources'], string> = {
  new: 'Only sources that were not rated before',
  any: 'Any, those rated before too',
}

export const raterChoices: Record<Follows['raters'], string> = {
  any: 'Anyone',
  new: 'Only people who did not take part before',
  passed: 'Only people who passed the earlier study',
}

export const raterHints: Record<Follows['raters'], string> = {
  any: 'Whoever has seen a source still cannot rate its outputs alone.',
  new: 'People are known by their name or participant id. The others are turned away before the consent page.',
  passed:
    'They got through its practice, rated, failed or skipped fewer than a third of their attention checks, and were not excluded.',
}
