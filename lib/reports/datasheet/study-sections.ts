import { MOST_SYSTEMS_TESTED } from '../../analysis/compare-systems'
import type { ScaleResults } from '../../analysis/report'
import { historyInWords } from '../../ratings/history'
import { detectableDifference } from '../../stats/detectable-difference'
import { count, fixed, listOf, plural } from '../../stats/format'
import { aboutRaters } from '../methods'
import { payInWords, recruitmentInWords, timeInWords } from '../words/people'
import { entry, type Section } from './entry'

// The sections of the datasheet that are about the whole study.

function languageOf(code: string | undefined): string | undefined {
  try {
    return code && `${new Intl.DisplayNames('en', { type: 'language' }).of(code)}.`
  } catch {
    // A user's tag need not be one that Intl accepts.
    return `${code}.`
  }
}

export function resources({ about: { title, study } }: ScaleResults): Section {
  const fingerprint = study?.fingerprint
    ? `Its design and texts have the fingerprint ${study.fingerprint.slice(0, 12)}.`
    : undefined
  return {
    title: '1. Paper and resources',
    entries: [
      entry('1.1.1', 'Where is the paper that reports this evaluation?', [], 'Give a link.'),
      entry('1.1.2', 'Which of its experiments is this?', [`“${title}”.`, fingerprint], 'Name the paper’s section.'),
      entry(
        '1.2',
        'Where are the materials?',
        [],
        `Give a link. ParaPanel’s bundle holds the ratings and recomputes the results${study ? ', and the study file holds the design' : ''}.`,
      ),
      entry('1.3.1', 'Who filled in this sheet?', [], 'Give a name, an affiliation and an email address.'),
      entry('1.3.2', 'Whom should readers write to?', [], 'Give the same details, if this is someone else.'),
    ],
  }
}

export function systems({ about, systems: rated }: ScaleResults): Section {
  const names = (about.study?.systems ?? rated.map(({ system }) => system)).filter(Boolean)
  const language = languageOf(about.lang)
  const unit = 'Say whether these are sentences or documents.'
  return {
    title: '2. Systems',
    entries: [
      entry('2.1', 'What goes into the systems?', 'Texts, called sources here.', unit),
      entry('2.2', 'What comes out of them?', 'Texts, called outputs here.', unit),
      entry(
        '2.3',
        'What is their task?',
        names.length > 0 && `The ${names.length === 1 ? 'system was' : 'systems were'} ${listOf(names, 50)}.`,
        'Name the task, such as paraphrasing or simplification.',
      ),
      entry('2.4', 'In which languages are the inputs?', language),
      entry('2.5', 'In which languages are the outputs?', language),
    ],
  }
}

/** What the study could detect on each criterion with numbers, going by the variation in its own ratings. */
function detectable({ criteria, sample: { systems } }: ScaleResults): string[] {
  if (systems < 2) return []
  return criteria.flatMap(({ label, spread, sample: { sources, ratersPerUnit } }) => {
    const size = { sources, ratersPerItem: ratersPerUnit[0], systems: Math.min(systems, MOST_SYSTEMS_TESTED) }
    const difference = spread && detectableDifference(spread, size)
    return difference ? `${fixed(difference)} for ${label}` : []
  })
}

export function sampleOfOutputs(report: ScaleResults): Section {
  const { about, sample, systems: rated } = report
  const sizes = [...new Set(rated.map(({ n }) => n))]
  const differences = detectable(report)
  const hasPower = differences.length > 0
  const noPower = !hasPower && 'Describe your power analysis, or say that there was none.'
  return {
    title: '3.1 Sample of outputs',
    entries: [
      entry('3.1.1', 'How many outputs of each system were rated?', [
        sizes.length === 1 && `${count(sizes[0])} per system.`,
        sizes.length > 1 &&
          `${listOf(
            rated.map(({ system, n }) => `${count(n)} of ${system}`),
            50,
          )}.`,
        `In all, these were ${plural(sample.units, 'text')} for ${plural(sample.sources, 'source')}.`,
        rated.reduce((total, { n }) => total + n, 0) > sample.units &&
          'A text that several systems produced counts for each of them.',
      ]),
      entry(
        '3.1.2',
        'How were they chosen?',
        about.study?.setup && [...about.study.setup.sampling, ...historyInWords(about.study)],
      ),
      entry(
        '3.1.3.1',
        'How was statistical power worked out?',
        hasPower &&
          'After the rating, from the variances of outputs and of ratings in these data, for a two-sided paired t-test at the 5% level shared among all pairs of systems, and with the fewest raters that any text had.',
        noPower,
      ),
      entry(
        '3.1.3.2',
        'What is the power?',
        hasPower && `80% for a true difference between two systems’ means of ${listOf(differences, Infinity)}.`,
        noPower,
      ),
      entry('3.1.3.3', 'Which code computed it?', hasPower && 'ParaPanel.', noPower),
    ],
  }
}

export function raters({ about: { study }, sample, raters: all }: ScaleResults): Section {
  const { setup, people } = study ?? {}
  const members = all.filter(({ member, ratings }) => member && ratings > 0).length
  const asked = setup?.questionnaire.map((question) => `“${question}”`) ?? []
  return {
    title: '3.2 Raters',
    entries: [
      entry(
        '3.2.1',
        'How many people rated?',
        `${plural(sample.raters, 'rater')} gave ${plural(sample.ratings, 'rating')}.`,
      ),
      entry('3.2.2.1', 'Were they experts in the domain?'),
      entry('3.2.2.2', 'Were they paid?', payInWords(people), !people?.pay && 'Say whether they were, and how much.'),
      entry('3.2.2.3', 'Did the researchers know them beforehand?'),
      entry(
        '3.2.2.4',
        'Did any of the researchers rate?',
        members > 0 && `${plural(members, 'rater')} belonged to the project.`,
        members > 0
          ? 'Say whether they are authors.'
          : study && 'Please answer. No rater is known as a member of the project.',
      ),
      entry(
        '3.2.3',
        'How were they recruited?',
        recruitmentInWords(people),
        'Say where the study was announced, and who could take part.',
      ),
      entry(
        '3.2.4',
        'How were they prepared for the task?',
        setup && [
          setup.guidelines ? 'They were shown the guidelines at the end of this sheet.' : 'There were no guidelines.',
          ...(setup.training.length > 0 ? setup.training : ['There was no practice.']),
        ],
      ),
      entry(
        '3.2.5',
        'What else is known about them?',
        asked.length > 0 && `They were asked: ${asked.join('; ')}.`,
        asked.length > 0
          ? 'Sum up their answers, which are personal and so are in no report.'
          : 'Describe what matters here, such as their first language.',
      ),
    ],
  }
}

export function procedure(report: ScaleResults): Section {
  const { study } = report.about
  const { setup, people } = study ?? {}
  const excludes = report.raters.some(({ excluded }) => excluded !== undefined)
  const safeguards = [
    setup?.training.length && 'practice with feedback',
    setup?.checks.length && 'screens that test raters while they work',
    excludes && 'the exclusion of raters',
  ].filter((safeguard) => typeof safeguard === 'string')
  return {
    title: '3.3 Procedure',
    entries: [
      entry('3.3.1', 'Was the study registered in advance?', [], 'If so, give a link.'),
      entry('3.3.2', 'How were the answers collected?', study && 'In a web browser, with ParaPanel.'),
      entry(
        '3.3.3.1',
        'Which kinds of safeguard were there for quality?',
        safeguards.length > 0 && `The study used ${listOf(safeguards)}.`,
        'Name any that took place outside ParaPanel, such as admitting only native speakers.',
      ),
      entry(
        '3.3.3.2',
        'How did these safeguards work?',
        [
          ...(setup?.training ?? []),
          ...(setup?.checks ?? []),
          ...aboutRaters(report),
          ...(study?.adjudication?.sentences ?? []),
        ],
        !setup && 'Describe any that these ratings do not show.',
      ),
      entry('3.3.4.1', 'Where can the rating pages be seen?', [], 'Give a link to a screenshot or a copy.'),
      entry('3.3.4.2', 'What did raters have before them?', setup?.screens),
      entry(
        '3.3.5',
        'Could raters choose when and how fast to work?',
        setup && [
          `They could stop and come back. A screen was kept for them for ${plural(setup.leaseMinutes, 'minute')}, and could then go to someone else.`,
          setup.quota !== null && `Each was given up to ${plural(setup.quota, 'screen')}.`,
          timeInWords(people),
        ],
        setup && 'Add any time limit that you or a crowd service set.',
      ),
      entry(
        '3.3.6',
        'Could raters ask questions or give feedback?',
        study && 'They could comment on a screen, or skip it with a reason.',
        study && 'Say whether they could also reach you.',
      ),
      entry('3.3.7', 'Where did they work, and was that setting controlled?'),
      entry('3.3.8', 'If it was not, how much did their settings differ?'),
    ],
  }
}

export function ethics({ about: { study } }: ScaleResults): Section {
  const { setup, people } = study ?? {}
  const kept = [
    people && 'a name or a participant id for each rater',
    setup?.questionnaire.length && 'the answers to the questionnaire',
    study && 'any comments that raters wrote',
  ].filter((detail) => typeof detail === 'string')
  return {
    title: '5. Ethics',
    entries: [
      entry(
        '5.1',
        'Did an ethics committee approve the study?',
        Boolean(setup?.consent) && 'Raters agreed to the consent text at the end of this sheet before they began.',
        'Name the committee and its decision, or say that there was no review.',
      ),
      entry(
        '5.2',
        'Do the texts or the answers hold personal data, in the sense of Article 4 of the GDPR?',
        kept.length > 0 && `The study recorded ${listOf(kept)}. Reports name raters by pseudonym.`,
        'Say whether the texts hold any, and how such data was protected.',
      ),
      entry('5.3', 'Do they hold data of the special categories in Article 9 of the GDPR?'),
      entry('5.4', 'Was the study’s impact assessed, as for data protection?'),
    ],
  }
}
