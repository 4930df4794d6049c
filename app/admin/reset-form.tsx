'use client'

import { useState, type ReactElement } from 'react'
import { Select } from '../_ui/field'
import { SecretForm } from '../_ui/secret-form'

export function ResetForm({ accounts }: { accounts: { id: string; email: string; label: string }[] }): ReactElement {
  const [account, setAccount] = useState(accounts[0])
  return (
    <div className="space-y-4">
      <Select
        label="Account"
        className="max-w-3xl"
        value={account.id}
        onChange={({ target }) => setAccount(accounts[target.selectedIndex])}
      >
        {accounts.map(({ id, label }) => (
          <option key={id} value={id}>
            {label}
          </option>
        ))}
      </Select>
      {/* The key takes one person's link off the page when another is chosen. */}
      <SecretForm
        key={account.id}
        route="POST /admin/reset-links"
        input={{ email: account.email, userId: account.id }}
        submitLabel="Make a reset link"
        secret={{
          field: 'link',
          label: 'Reset link',
          advice: `This link is for ${account.label}. Send it to them alone. It works once, for 24 hours.`,
        }}
      />
    </div>
  )
}
