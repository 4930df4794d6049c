import { ParaPanelError } from '@/core/error'
import { findMetric } from '@/inference/metrics/list'
import { checkRequest, type MetricRequest } from '@/inference/metrics/prepare-metric'
import { typedOptions } from './typed-options'

/** The requests for `--metrics a,b`, with `--model METRIC=ID` and `--option METRIC.NAME=VALUE` worked in and checked. */
export function metricRequests(
  names: string[],
  { model = {}, option = {} }: { model?: Record<string, string>; option?: Record<string, string> },
): MetricRequest[] {
  const texts = new Map(names.map((name) => [findMetric(name).name, {} as Record<string, string>]))
  const set = (flag: string, name: string, key: string | undefined, value: string) => {
    const own = texts.get(name)
    if (!key) throw new ParaPanelError('invalid', `Write ${flag} as METRIC.NAME=VALUE.`)
    if (!own) throw new ParaPanelError('invalid', `${flag} names "${name}", which is not among the metrics to score.`)
    own[key] = value
  }
  for (const [name, id] of Object.entries(model)) {
    const heirs = names.filter((other) => findMetric(other).builtOn === name && !(other in model))
    for (const heir of heirs) set('--model', heir, 'model', id)
    if (heirs.length === 0 || texts.has(name)) set('--model', name, 'model', id)
  }
  for (const [path, value] of Object.entries(option)) set('--option', path.split('.')[0], path.split('.')[1], value)
  const requests = [...texts].map(([name, own]) => ({ name, options: typedOptions(findMetric(name).options, own) }))
  requests.forEach(checkRequest)
  return requests
}
