import type { Step } from '../steps'

export const owner = { name: 'Owner', email: 'owner@example.org', password: 'a long password for tests' }

export const button = (name: string): Step => ({ do: 'click', role: 'button', name })
export const link = (name: string): Step => ({ do: 'click', role: 'link', name })
export const fill = (label: string, value: string, nth?: number): Step => ({ do: 'fill', label, value, nth })
export const see = (text: string): Step => ({ do: 'see', text })
export const visit = (address: string): Step => ({ do: 'visit', address })
export const press = (...keys: string[]): Step => ({ do: 'press', keys })

export const signIn: Step[] = [
  visit('/sign-in'),
  fill('Email', owner.email),
  fill('Password', owner.password),
  button('Sign in'),
  see('Projects'),
]

export const launch: Step[] = [button('Launch the study'), button('Launch now'), see('Running')]

export function mustEqual(actual: unknown, expected: unknown, what: string): void {
  const [is, should] = [JSON.stringify(actual), JSON.stringify(expected)]
  if (is !== should) throw new Error(`${what}: expected ${should}, but found ${is}`)
}
