/** An option as its JSON Schema has it. `onlyWith` gives the values that other options must have for it to matter. */
type Option = { default?: unknown; onlyWith?: unknown }

/** Whether an option matters, given the values that were set. The judge's scale does not for a comparison. */
export const optionApplies = (name: string, all: Record<string, Option>, values: Record<string, unknown>): boolean =>
  Object.entries(all[name].onlyWith ?? {}).every(([other, wanted]) => (values[other] ?? all[other].default) === wanted)
