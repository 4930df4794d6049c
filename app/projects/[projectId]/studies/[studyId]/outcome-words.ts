import type { BadgeTone } from '@/app/_ui/badge'
import type { Ending, Outcome } from '@/lib/annotation/ending'

export const outcomeWords: Record<Outcome, { tone: BadgeTone; label: string }> = {
  invited: { tone: 'plain', label: 'Not started' },
  working: { tone: 'info', label: 'Working' },
  completed: { tone: 'good', label: 'Completed' },
  left: { tone: 'plain', label: 'Left' },
  'screened-out': { tone: 'warn', label: 'Screened out' },
  'turned-away': { tone: 'plain', label: 'Turned away' },
}

export const endingWords: Record<Exclude<Ending, 'completed'>, string> = {
  'failed-practice': 'failed the practice',
  'skipped-all': 'skipped every screen',
  full: 'no place',
  'link-closed': 'the link was closed',
  'study-closed': 'the study was closed',
  'not-eligible': 'not eligible',
  declined: 'declined to take part',
  'place-lost': 'came back too late',
}
