import type { AnalysisOptions } from '../../ratings/analysis-options'
import { byName, type Evaluation, type RatedSpan } from '../../ratings/evaluation'
import type { Resampling } from '../../stats/bootstrap'
import { tieKey } from '../../stats/levels'
import { ShareTally } from '../../stats/share-tally'
import { analyzeScale } from '../analyze-scale'
import { answeredUnits, bySystem, type AnsweredUnit } from '../answered-units'
import type { Breakdown } from '../kind-reports'
import type { ScaleReport } from '../report'
import { markAgreement } from './mark-agreement'

interface MarkedText extends AnsweredUnit {
  /** Of all its raters. */
  spans: RatedSpan[]
}

/** A text's penalty is analysed as a scale on which lower is better. `errors` says what the penalties are made of. */
export function analyzeSpans(
  evaluation: Evaluation,
  criterion: number,
  options: AnalysisOptions,
  resampling: Resampling,
  step: () => void,
): ScaleReport {
  const { ratings } = evaluation
  const penalties = analyzeScale(evaluation, criterion, options, resampling, step)
  const texts = answeredUnits(evaluation, criterion, options).map((text) => ({
    ...text,
    spans: text.rows.flatMap((row) => ratings.detail[row]?.spans ?? []),
  }))
  const textsOf = bySystem(texts)
  const systems = penalties.systems.map(({ system }) => ({ system, texts: textsOf.get(system)! }))
  const spans = texts.flatMap((text) => text.spans)
  const severities = breakdown(systems, spans, ({ severity }) => severity)

  return {
    ...penalties,
    kind: 'spans',
    lead: 'alpha-interval',
    errors: {
      marks: spans.length,
      categories: breakdown(systems, spans, ({ category }) => category ?? ''),
      severities,
      weights: severities.map(({ name }) => ({
        severity: name,
        weights: [...new Set(spans.filter(({ severity }) => severity === name).map(({ weight }) => weight))].sort(
          (a, b) => a - b,
        ),
      })),
      errorFree: systems.map(({ system, texts }) => {
        const tally = new ShareTally()
        for (const { source, weight, rows } of texts) {
          tally.add(source, rows.filter((row) => ratings.score[row] === 0).length / rows.length, weight)
        }
        return { system, share: tally.estimate(resampling.resamples > 0) }
      }),
      agreement: markAgreement(evaluation, texts, resampling),
    },
  }
}

function breakdown(
  systems: { system: string; texts: MarkedText[] }[],
  spans: RatedSpan[],
  nameOf: (span: RatedSpan) => string,
): Breakdown {
  const parts = new Map<string, Breakdown[number]>()
  for (const name of spans.map(nameOf)) {
    const part = parts.get(name) ?? {
      name,
      marks: 0,
      systems: systems.map(({ system }) => ({ system, marks: 0, penalty: 0 })),
    }
    part.marks++
    parts.set(name, part)
  }
  systems.forEach(({ texts }, at) => {
    const total = texts.reduce((sum, { weight }) => sum + weight, 0)
    for (const { spans, rows, weight } of texts) {
      for (const span of spans) {
        const cell = parts.get(nameOf(span))!.systems[at]
        cell.marks++
        cell.penalty += (span.weight * weight) / rows.length / total
      }
    }
  })
  const size = (part: Breakdown[number]) => tieKey(part.systems.reduce((sum, { penalty }) => sum + penalty, 0))
  return [...parts.values()].sort((a, b) => size(b) - size(a) || byName(a.name, b.name))
}
