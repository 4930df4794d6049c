import { Command, Option } from 'commander'
import { diagnose } from '@/inference/doctor/diagnose'
import type { Check, DeviceReport, Diagnosis } from '@/inference/doctor/diagnosis'
import { DEVICES, type Device } from '@/inference/models/models'
import { jsonOption } from './terminal/options'
import { print, printJson } from './terminal/output'
import { formatTable } from './terminal/table'

export const command = new Command('doctor')
  .addOption(new Option('--device <device>', 'examine only this one (default: all)').choices(['auto', ...DEVICES]))
  .addOption(jsonOption())
  .action(async ({ device, json }: { device?: Device | 'auto'; json?: boolean }) => {
    const diagnosis = await diagnose(device === 'auto' ? undefined : device)
    await (json ? printJson(diagnosis) : print(inWords(diagnosis)))
  })

const verdictOn = ({ device, usable, reason }: DeviceReport) =>
  `${device}: ${usable ? 'works' : 'cannot be used'}. ${reason ?? ''}`.trim()

const tableOf = (device: Device, checks: Check[]) =>
  formatTable(checks, [
    { header: `tiny model on ${device}`, value: ({ family }) => family },
    { header: 'ms', value: ({ milliseconds }) => milliseconds, digits: 1 },
    ...(device === 'cpu'
      ? []
      : [{ header: 'difference from cpu', value: ({ difference }: Check) => difference?.toExponential(0) }]),
    { header: 'result', value: ({ error }) => error ?? 'ok' },
  ])

function inWords({ devices, auto }: Diagnosis): string {
  const tables = devices.flatMap(({ device, checks }) => (checks.length > 0 ? [tableOf(device, checks)] : []))
  const caveat = tables.length > 1 ? ['Tiny models show what a call costs. A GPU gains only on real ones.'] : []
  const choice = auto ? [`--device auto, the default, takes ${auto}.`] : []
  return [...tables, ...caveat, ...devices.map(verdictOn), ...choice].join('\n\n')
}
