import type { Design } from './design-fields'

/** What a paid crowd would miss in this design. A design without any completion code or address is not for one. */
export function crowdAdvice({ recruitment, quota, practiceToPass }: Design): string[] {
  const { completionCode, redirectUrl, screenedOutCode, screenedOutUrl, turnedAwayCode, turnedAwayUrl } = recruitment
  if (!completionCode && !redirectUrl) return []
  return [
    quota === null &&
      'There is no limit on screens per rater, so some people will do far more than others for the same pay.',
    practiceToPass > 0 &&
      !screenedOutCode &&
      !screenedOutUrl &&
      'People who fail the practice get no code, and are only asked to return their submission.',
    !turnedAwayCode &&
      !turnedAwayUrl &&
      'People who find no place get no code, and are only asked to return their submission.',
  ].filter((advice) => typeof advice === 'string')
}
