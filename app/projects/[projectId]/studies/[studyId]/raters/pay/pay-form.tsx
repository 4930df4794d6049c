'use client'

import { useState, type ReactElement } from 'react'
import { ApiError, callApi } from '@/app/_ui/call-api'
import { Checkbox, Input, Select } from '@/app/_ui/field'
import { Form } from '@/app/_ui/form'
import { decimalOf, readAmount, type Currency } from '@/lib/pay/money'
import type { PaySettings, Service } from '@/lib/pay/pay-settings'
import type { StudyKey } from '@/lib/studies/open-study'
import { serviceNames } from './pay-words'

interface PayFormProps {
  study: StudyKey
  settings: PaySettings | null
  likelyService: Service
  /** From the server, since a browser may give a currency other decimal places. */
  currencies: Currency[]
}

export function PayForm({ study, settings, likelyService, currencies }: PayFormProps): ReactElement {
  const [service, setService] = useState(settings?.service ?? likelyService)
  const [chosen, setChosen] = useState(settings?.currency ?? 'GBP')
  const allowed = { prolific: ['GBP', 'USD'], mturk: ['USD'], other: undefined }[service]
  const offered = currencies.filter(({ currency }) => allowed?.includes(currency) ?? true)
  const money = offered.find(({ currency }) => currency === chosen) ?? offered[0]
  const saved = (amount?: number | null): string => (typeof amount === 'number' ? decimalOf(amount, money) : '')

  function save(values: Record<string, string>): Promise<unknown> {
    function amountIn(path: string): number {
      const amount = readAmount(values[path], money)
      if (amount !== undefined) return amount
      const message = `Write an amount such as ${decimalOf(9 * 10 ** money.digits, money)}, without a sign or a thousands separator.`
      throw new ApiError(400, 'An amount could not be read. Nothing was saved.', [{ path, message }])
    }
    return callApi('PUT /projects/{projectId}/studies/{studyId}/pay', {
      ...study,
      service,
      currency: money.currency,
      reward: amountIn('reward'),
      hourlyRate: values.hourlyRate.trim() ? amountIn('hourlyRate') : null,
      basis: values.basis as PaySettings['basis'],
      payScreenedOut: 'payScreenedOut' in values,
      payLeft: 'payLeft' in values,
      payExcluded: 'payExcluded' in values,
    })
  }

  return (
    <Form onSubmit={save} submitLabel="Save">
      {(errorAt) => (
        <>
          <div className="grid gap-4 sm:grid-cols-3">
            <Select label="Paid through" value={service} onChange={({ target }) => setService(target.value as Service)}>
              {Object.entries(serviceNames).map(([value, name]) => (
                <option key={value} value={value}>
                  {name}
                </option>
              ))}
            </Select>
            <Select
              label="Currency"
              value={money.currency}
              error={errorAt('currency')}
              onChange={({ target }) => setChosen(target.value)}
            >
              {offered.map(({ currency }) => (
                <option key={currency}>{currency}</option>
              ))}
            </Select>
            <Input
              label="Reward"
              name="reward"
              inputMode="decimal"
              required
              defaultValue={saved(settings?.reward)}
              hint="For completing, as you promised it."
              error={errorAt('reward')}
            />
            <Input
              label="Top up to, per hour"
              name="hourlyRate"
              inputMode="decimal"
              defaultValue={saved(settings?.hourlyRate)}
              hint="Leave it empty for no top-up."
              error={errorAt('hourlyRate')}
            />
            <Select
              label="Time that a top-up pays for"
              name="basis"
              defaultValue={settings?.basis}
              hint="Prolific judges a study’s pay by the median."
              className="sm:col-span-2"
            >
              <option value="median">The median total time, the same for all</option>
              <option value="total">Each person’s total time</option>
              <option value="active">Each person’s active time</option>
            </Select>
          </div>
          <div className="space-y-1">
            <Checkbox
              name="payScreenedOut"
              label="Pay those who were screened out for their time"
              defaultChecked={settings?.payScreenedOut ?? true}
            />
            <Checkbox
              name="payLeft"
              label="Pay those who left for their time"
              defaultChecked={settings?.payLeft ?? true}
            />
            <Checkbox
              name="payExcluded"
              label="Pay raters whose ratings you excluded"
              hint="Poor agreement is no ground for a rejection on Prolific."
              defaultChecked={settings?.payExcluded ?? true}
            />
          </div>
        </>
      )}
    </Form>
  )
}
