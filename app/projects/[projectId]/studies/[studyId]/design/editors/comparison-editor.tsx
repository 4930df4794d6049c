import type { ComparisonQuestion } from '@/core/questions/comparison'
import { ChoiceAt, SwitchAt } from '../controls'
import type { QuestionEditor } from './editor'

const forms = { pair: 'A against B', 'best-worst': 'The best and the worst of several', ranking: 'A full ranking' }

export const comparisonEditor: QuestionEditor<ComparisonQuestion> = {
  title: 'A comparison of outputs',
  blank: { kind: 'comparison', question: '', form: 'pair', ties: false },
  Settings: ({ at, question: { form } }) => (
    <>
      <ChoiceAt path={`${at}.form`} label="Form" className="max-w-sm" options={forms} />
      <SwitchAt
        path={`${at}.ties`}
        label={form === 'ranking' ? 'Outputs may share a place' : 'Raters may see no difference'}
      />
    </>
  ),
  firstExpected: () => ({ place: 'best' }),
  Expectation: ({ at, question: { form, ties } }) => (
    <ChoiceAt
      path={`${at}.place`}
      label="The text to rate is"
      options={{
        best: form === 'pair' ? 'The better one' : 'The best',
        worst: form === 'pair' ? 'The worse one' : 'The worst',
        ...(ties && { tied: 'No different from the rest' }),
      }}
    />
  ),
}
