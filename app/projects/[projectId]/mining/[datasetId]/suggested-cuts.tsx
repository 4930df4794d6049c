'use client'

import { type ReactElement, useState } from 'react'
import { Button } from '@/app/_ui/button'
import { callApi } from '@/app/_ui/call-api'
import { Card } from '@/app/_ui/card'
import { Input, Select } from '@/app/_ui/field'
import { Form } from '@/app/_ui/form'
import { counted } from '@/app/_ui/format'
import { Notice } from '@/app/_ui/notice'
import { Stats } from '@/app/_ui/stats'
import { describeCut, type Cut } from '@/inference/mining/cuts'
import type { DatasetKey } from '@/lib/corpora/find-dataset'
import type { RatedSample } from '@/lib/results/mining/rated-samples'
import type { StudyCuts } from '@/lib/results/mining/suggest-study-cuts'
import { percent } from '@/lib/stats/format'

interface SuggestedCutsProps {
  dataset: DatasetKey
  samples: RatedSample[]
  onApply: (cuts: Cut[]) => void
}

export function SuggestedCuts({ dataset, samples, onApply }: SuggestedCutsProps): ReactElement {
  const [studyId, setStudyId] = useState(samples[0]?.studyId)
  const [answer, setAnswer] = useState<StudyCuts>()
  const sample = samples.find((candidate) => candidate.studyId === studyId)
  const title = 'Let ratings choose the cuts'
  if (!sample) {
    const advice =
      'Send the pairs to a study and have a sample rated, 100 pairs or more. The cuts that reach your share of good pairs then appear here.'
    return <Card title={title} description={advice} />
  }

  async function suggest({ criterion, goodFrom, share }: Record<string, string>) {
    setAnswer(undefined)
    const input = {
      ...dataset,
      studyId,
      criterion,
      share: Number(share) / 100,
      goodFrom: goodFrom ? Number(goodFrom) : undefined,
    }
    setAnswer(await callApi('GET /projects/{projectId}/datasets/{datasetId}/suggested-cuts', input))
  }

  return (
    <Card
      title={title}
      description="Finds up to three cuts that keep as many pairs as possible at your share of good ones."
    >
      <Form onSubmit={suggest} submitLabel="Suggest cuts" variant="secondary">
        <div className="grid gap-4 sm:grid-cols-2 lg:grid-cols-4">
          <Select label="Study" value={studyId} onChange={({ target }) => setStudyId(target.value)}>
            {samples.map(({ studyId: id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </Select>
          <Select key={studyId} label="Criterion" name="criterion" defaultValue={sample.criteria.at(-1)?.name}>
            {sample.criteria.map(({ name, label }) => (
              <option key={name} value={name}>
                {label}
              </option>
            ))}
          </Select>
          <Input
            label="Good from a mean rating of"
            name="goodFrom"
            type="number"
            step="any"
            placeholder="4 on a scale of 1 to 5"
          />
          <Input
            label="Share of good pairs, %"
            name="share"
            type="number"
            min={1}
            max={99}
            defaultValue={80}
            required
          />
        </div>
      </Form>
      {answer && <Answer answer={answer} onApply={onApply} />}
    </Card>
  )
}

function Answer({ answer, onApply }: Pick<SuggestedCutsProps, 'onApply'> & { answer: StudyCuts }): ReactElement {
  const { rated, goodFrom, share, suggestion } = answer
  const basis = `${rated.good} of ${counted(rated.kept, 'rated pair')} have a mean rating of ${goodFrom} or more.`
  if (!suggestion) {
    return (
      <Notice tone="warn" title={`No cuts reach ${percent(share)}`} className="mt-5">
        {basis} Lower the share, add scores, or have more pairs rated.
      </Notice>
    )
  }
  const { cuts, heldOut, pairs, total } = suggestion
  const estimate = heldOut.good / heldOut.kept
  return (
    <div className="mt-5 space-y-4 border-t pt-5">
      <p className="font-medium">
        {cuts.length > 0 ? `Keep ${cuts.map(describeCut).join(', ')}` : 'No cut is needed.'}
      </p>
      <Stats
        items={[
          {
            label: 'Good pairs, cross-validated',
            value: heldOut.ci ? percent(estimate) : 'Unknown',
            note:
              heldOut.ci &&
              `95% interval ${heldOut.ci.map(percent).join(' to ')}, from ${counted(heldOut.kept, 'pair')}`,
          },
          {
            label: 'Yield',
            value: pairs.toLocaleString('en'),
            note: `${percent(pairs / total)} of ${counted(total, 'pair')}`,
          },
          { label: 'Good pairs without it', value: percent(rated.good / rated.kept), note: basis },
        ]}
      />
      {!(estimate >= share) && (
        <Notice tone="warn">
          On pairs that they were not chosen by, such cuts fall short of {percent(share)}. More ratings would tell more.
        </Notice>
      )}
      <Button variant="primary" onClick={() => onApply(cuts)}>
        Apply these cuts
      </Button>
    </div>
  )
}
