import type { ScaleResults } from '../../analysis/report'
import type { RatedCriterion } from '../../ratings/criterion'
import { count } from '../../stats/format'
import { escapeLatex, UNICODE_MACRO } from '../escape-latex'
import { escapeMarkdown } from '../to-markdown'
import { criterionSection } from './criterion-section'
import type { Section } from './entry'
import { ethics, procedure, raters, resources, sampleOfOutputs, systems } from './study-sections'

export const OPEN_MARK = 'For the author'

const CREDIT =
  'The sections and numbers are those of the Human Evaluation Datasheet, version 3.0 (Anya Belz and Craig Thomson, 2025: HEDS 3.0, in the Proceedings of the Fourth Workshop on Generation, Evaluation and Metrics, pages 60–81), which continues the work of Shimorina and Belz (2022). The questions are in ParaPanel’s own words. The authors’ form is at nlp-heds.github.io.'

interface Datasheet {
  title: string
  preface: string[]
  sections: Section[]
  /** What raters read, as the researcher wrote it. */
  appendices: { title: string; lines: string[] }[]
}

function datasheetOf(criteria: RatedCriterion[], report: ScaleResults): Datasheet {
  const { about, notices, allCriteria } = report
  const sections = [
    ...[resources, systems, sampleOfOutputs, raters, procedure].map((section) => section(report)),
    ...allCriteria.map((results) =>
      criterionSection(
        criteria.find(({ name }) => name === results.criterion)!,
        results,
        report,
      ),
    ),
    ethics(report),
  ]
  const entries = sections.flatMap((section) => section.entries)
  const { guidelines, consent } = about.study?.setup ?? {}
  return {
    title: `Human evaluation datasheet: ${about.title}`,
    preface: [
      ...notices.filter(({ kind }) => kind === 'simulated' || kind === 'partial').map(({ text }) => text),
      CREDIT,
      `ParaPanel filled in what it knows. ${count(entries.filter(({ open }) => open).length)} of the ${count(entries.length)} questions still need you, and each of them is marked. Remove this paragraph when they are done.`,
    ],
    sections,
    appendices: Object.entries({ Guidelines: guidelines, 'Consent text': consent }).flatMap(([title, text]) =>
      text ? { title: `${title}, as written in Markdown`, lines: text.split(/\r\n?|\n/) } : [],
    ),
  }
}

/** At the start of a paragraph, these would also make a list or a rule. */
const paragraph = (text: string): string => escapeMarkdown(text).replace(/^([-+=])|(?<=^\d+)([.)])/, '\\$&')

function inMarkdown({ title, preface, sections, appendices }: Datasheet): string {
  const blocks = [
    `# ${escapeMarkdown(title)}`,
    ...preface.map(paragraph),
    ...sections.flatMap((section) => [
      `## ${escapeMarkdown(section.title)}`,
      ...section.entries.flatMap(({ number, question, answer, open }) => [
        `**${number} ${escapeMarkdown(question)}**`,
        paragraph(answer),
        open && `> **${OPEN_MARK}:** ${escapeMarkdown(open)}`,
      ]),
    ]),
    // Nothing in an indented block is markup.
    ...appendices.flatMap((each) => [`## ${each.title}`, each.lines.map((line) => `    ${line}`).join('\n')]),
  ]
  return `${blocks.filter(Boolean).join('\n\n')}\n`
}

/** TeX reads a line into a buffer, which one paragraph of Chinese guidelines can overrun. */
const latexText = (text: string): string =>
  (text.normalize().match(/[^]{1,1000}/gu) ?? []).map(escapeLatex).join('%\n{}')

function inLatex({ title, preface, sections, appendices }: Datasheet): string {
  const body = [
    `\\section*{${latexText(title)}}`,
    ...preface.map(latexText),
    ...sections.flatMap((section) => [
      `\\subsection*{${latexText(section.title)}}`,
      ...section.entries.map(({ number, question, answer, open }) =>
        [
          `\\hedsquestion{${number}}{${latexText(question)}}`,
          latexText(answer),
          open && `\\hedsopen{${latexText(open)}}`,
        ]
          .filter(Boolean)
          .join('\n'),
      ),
    ]),
    ...appendices.flatMap((each) => [
      `\\subsection*{${each.title}}`,
      ...each.lines.map((line) => (line.trim() ? `\\noindent ${latexText(line)}` : '\\smallskip')),
    ]),
  ].join('\n\n')
  return [
    '\\documentclass{article}',
    '\\ifdefined\\Umathcode\\else\\usepackage[T1]{fontenc}\\usepackage{lmodern}\\fi',
    '\\usepackage[margin=25mm]{geometry}',
    '\\usepackage{color}',
    '\\setlength{\\parindent}{0pt}\\setlength{\\parskip}{2pt}\\sloppy',
    '\\begin{document}',
    '',
    '\\providecommand{\\hedsquestion}[2]{\\par\\medskip\\noindent\\textbf{#1\\enspace #2}\\par\\nopagebreak\\noindent\\ignorespaces}',
    `\\providecommand{\\hedsopen}[1]{\\textcolor[rgb]{0.7,0,0}{\\textbf{[${OPEN_MARK}:} #1\\textbf{]}}}`,
    ...(body.includes('\\unichr') ? [UNICODE_MACRO] : []),
    '',
    body,
    '',
    '\\end{document}',
    '',
  ].join('\n')
}

/** A Human Evaluation Datasheet that states only what the report holds, and marks the rest for the author. */
export const writeDatasheet = (format: 'md' | 'tex', criteria: RatedCriterion[], report: ScaleResults): string =>
  (format === 'md' ? inMarkdown : inLatex)(datasheetOf(criteria, report))
