// Money is a whole number of minor units, such as pence, from the form to the exported list. No amount is ever a float.

export interface Currency {
  /** Its code in ISO 4217. */
  currency: string
  /** The decimal places of its minor unit: 2 for pounds, 0 for yen. */
  digits: number
}

export const currencyOf = (currency: string): Currency => ({
  currency,
  digits: new Intl.NumberFormat('en', { style: 'currency', currency }).resolvedOptions().maximumFractionDigits!,
})

/** "1.50", as crowd services read an amount. */
export function decimalOf(amount: number, { digits }: Currency): string {
  const figures = String(amount).padStart(digits + 1, '0')
  return digits === 0 ? figures : `${figures.slice(0, -digits)}.${figures.slice(-digits)}`
}

/** "£1.50", or with `code` "GBP 1.50", which a paper's readers cannot mistake for another dollar or pound. */
export const moneyOf = (amount: number, money: Currency, currencyDisplay: 'symbol' | 'code' = 'symbol'): string =>
  new Intl.NumberFormat('en', {
    style: 'currency',
    currency: money.currency,
    currencyDisplay,
    minimumFractionDigits: money.digits,
    maximumFractionDigits: money.digits,
  })
    .format(decimalOf(amount, money) as `${number}`)
    .replace(/\s/g, ' ')

/** What someone typed, as "1.5" or "1,50". Undefined if it takes a guess, as "1,500" does, or is too fine to be paid. */
export function readAmount(typed: string, { digits }: Currency): number | undefined {
  const [, whole, fraction = ''] = /^(\d{0,9})(?:[.,](\d+))?$/.exec(typed.trim()) ?? []
  if ((!whole && !fraction) || fraction.length > digits || /,\d{3}/.test(typed)) return undefined
  return Number(whole + fraction.padEnd(digits, '0'))
}
