import type { TextReport } from '../../analysis/kind-reports'
import type { ScaleReport } from '../../analysis/report'
import { headed, whole } from '../table'
import type { KindWriter } from './kind-writer'

export const textWriter: KindWriter<TextReport> = {
  tables: {
    human: (criteria) => [
      {
        title: 'Written answers',
        caption: 'How many answers were written about each system’s texts. The exported ratings hold their words.',
        columns: [{ header: 'Criterion' }, { header: 'System', namesRows: true }, ...headed('Texts', 'Answers')],
        rows: criteria.flatMap(({ label, systems }) =>
          systems.map(({ system, n, answers }) => [label, system, whole(n), whole(answers)]),
        ),
      },
    ],
  },
  task: ({ correction }) => (correction ? 'a correction of the output' : 'a written answer'),
  methods: () => [],
}

/** Its tables are those of a scale. */
export const correctionWriter: KindWriter<ScaleReport> = {
  tables: {},
  task: () => 'a correction of the output',
  methods: () => [
    'A correction’s rating is its TER (Snover et al. 2006), the edits per 100 words of the original output, ignoring case, so that lower is better.',
  ],
}
