import { InvalidArgumentError, Option } from 'commander'

/** Parses `a,b` into a list without repeats. */
export function commaList(text: string): string[] {
  const names = text.split(',').map((name) => name.trim())
  if (!names.some(Boolean)) throw new InvalidArgumentError('Give at least one name.')
  return [...new Set(names.filter(Boolean))]
}

/** Collects a repeatable `KEY=VALUE` option into an object. */
export function assignments(text: string, previous: Record<string, string> = {}): Record<string, string> {
  const at = text.indexOf('=')
  if (at < 1) throw new InvalidArgumentError('Write it as NAME=VALUE.')
  return { ...previous, [text.slice(0, at).trim()]: text.slice(at + 1) }
}

/** A parser of whole numbers from `least` up. */
export const wholeNumber =
  (least: number) =>
  (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number.isSafeInteger(Number(text))) return Number(text)
    throw new InvalidArgumentError(`Give a whole number, ${least} or more.`)
  }

/** A parser of numbers within bounds. */
export const numberBetween =
  (least: number, most: number) =>
  (text: string): number => {
    if (text.trim() !== '' && Number(text) >= least && Number(text) <= most) return Number(text)
    throw new InvalidArgumentError(`Give a number from ${least} to ${most}.`)
  }

function languageTag(text: string): string {
  if (/^[a-z]{2,3}([-_][a-z0-9]{2,8})*$/i.test(text)) {
    return text.replaceAll('_', '-').replace(/^[a-z]+/i, (base) => base.toLowerCase())
  }
  throw new InvalidArgumentError('Give a language tag, such as en, de or de-AT.')
}

export const jsonOption = () => new Option('--json', 'print JSON instead of a table')

export const langOption = () =>
  new Option('--lang <tag>', 'the language of the texts').default('en').argParser(languageTag)

export const deviceOption = () =>
  new Option('--device <device>', 'where models run').choices(['auto', 'cpu', 'cuda', 'webgpu']).default('auto')

export const columnOption = () =>
  new Option('--column <role=header>', 'map a column that is not recognised by its name (repeatable)').argParser(
    assignments,
  )

/** What the four options above give an action. */
export interface SharedOptions {
  json?: boolean
  lang: string
  device: 'auto' | 'cpu' | 'cuda' | 'webgpu'
  column?: Record<string, string>
}

export const encodingOption = () =>
  new Option('--encoding <name>', 'the encoding of the input, where it is not recognised (such as windows-1250)')
