import type { ReactElement } from 'react'
import type { Check, DeviceReport } from '@/inference/doctor/diagnosis'
import { DEVICE_NAMES } from '@/inference/models/models'
import type { WorkerView } from '@/lib/models/workers'
import { Badge } from '../_ui/badge'
import { counted } from '../_ui/format'

function Checks({ checks, compared }: { checks: Check[]; compared: boolean }): ReactElement {
  const passed = checks.filter((check) => check.passed).length
  return (
    <details>
      <summary className="cursor-pointer py-0.5">
        {passed} of {counted(checks.length, 'tiny model')} {compared ? 'gave the CPU’s numbers' : 'ran'}
      </summary>
      <ul className="mt-1 max-w-lg space-y-1">
        {checks.map(({ family, milliseconds, difference, error }) => (
          <li key={family} className="flex justify-between gap-4">
            {family}
            <span className={error ? 'text-bad text-right' : 'tabular-nums'}>
              {error ??
                `${compared ? `differs by ${difference?.toExponential(0)}, ` : ''}${milliseconds?.toFixed(1)} ms`}
            </span>
          </li>
        ))}
      </ul>
    </details>
  )
}

function DeviceRow({ report, inUse }: { report: DeviceReport; inUse: boolean }): ReactElement {
  const { device, usable, reason, checks } = report
  const words = !usable ? 'Cannot be used' : inUse ? 'In use' : 'Works'
  return (
    <li className="grid gap-x-4 gap-y-1 text-sm sm:grid-cols-[12rem_minmax(0,1fr)]">
      <p>
        <span className="inline-block w-18">{DEVICE_NAMES[device]}</span>
        <Badge tone={!inUse ? 'plain' : usable ? 'good' : 'bad'}>{words}</Badge>
      </p>
      <div className="text-muted max-w-prose space-y-1 wrap-anywhere">
        {reason && <p>{reason}</p>}
        {checks.length > 0 && <Checks checks={checks} compared={device !== 'cpu'} />}
      </div>
    </li>
  )
}

export function WorkerList({ workers }: { workers: WorkerView[] }): ReactElement {
  return (
    <ul>
      {workers.map(({ id, host, device, diagnosis }, at) => (
        <li key={id} className="space-y-3 border-t px-5 py-4">
          <h3 className="text-sm font-medium wrap-anywhere">
            Worker {at + 1}
            {host && ` on ${host}`} <span className="text-muted font-mono text-xs font-normal">--device {device}</span>
          </h3>
          {diagnosis ? (
            <ul className="space-y-3">
              {diagnosis.devices.map((report) => (
                <DeviceRow key={report.device} report={report} inUse={report.device === (diagnosis.auto ?? device)} />
              ))}
            </ul>
          ) : (
            <p className="text-muted text-sm">It is examining its devices.</p>
          )}
        </li>
      ))}
    </ul>
  )
}
