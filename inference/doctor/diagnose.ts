import path from 'node:path'
import { DEVICES, type Device } from '../models/models'
import { bestDevice, likelyDevices } from '../onnx/devices/choose-device'
import { probeDevice, type Verdict } from '../onnx/devices/probe'
import { runApart } from '../onnx/devices/run-apart'
import type { Check, DeviceReport, Diagnosis } from './diagnosis'
import type { FamilyRun } from './families-process'

/** Float32 in another order of operations stays far below this. */
const TOLERANCE = 1e-3

async function runFamilies(device: Device, signal?: AbortSignal): Promise<FamilyRun[]> {
  const file = path.join(import.meta.dirname, `families-process${path.extname(import.meta.url)}`)
  const ran = await runApart<FamilyRun[]>(file, [device], signal)
  return ran.answer === undefined ? [{ family: 'All', error: `The process that ran them ${ran.ending}.` }] : ran.answer
}

export function compareRun(run: FamilyRun, onCpu: FamilyRun | undefined): Check {
  const failed = (error: string) => ({ family: run.family, passed: false, difference: null, milliseconds: null, error })
  if (run.error !== undefined) return failed(run.error)
  if (!onCpu || onCpu.error !== undefined) return failed('The CPU gave nothing to compare it with.')
  if (!run.values.every(Number.isFinite)) return failed('It gave numbers that are not finite.')
  if (run.values.length !== onCpu.values.length) return failed('It wrote other tokens than the CPU.')
  const difference = Math.max(...run.values.map((value, at) => Math.abs(value - onCpu.values[at])))
  const passed = difference <= TOLERANCE
  const error = passed ? null : `It differs from the CPU by ${difference.toPrecision(2)}, and ${TOLERANCE} is allowed.`
  return { family: run.family, passed, difference, milliseconds: Math.round(run.milliseconds * 10) / 10, error }
}

export function reportOn(device: Device, verdict: Verdict, checks: Check[]): DeviceReport {
  const failed = checks.filter(({ passed }) => !passed)
  if (failed.length === 0) return { device, usable: verdict.usable, reason: verdict.reason ?? null, checks }
  const reason = `${failed.length} of ${checks.length} checks failed. ${failed[0].family}: ${failed[0].error}`
  return { device, usable: false, reason, checks }
}

/** Tries one device or all, and compares a tiny built-in model of each family with the CPU. It downloads nothing. */
export async function diagnose(only?: Device, signal?: AbortSignal): Promise<Diagnosis> {
  const verdicts = new Map<Device, Verdict>()
  const devices: DeviceReport[] = []
  let onCpu: FamilyRun[] | undefined
  for (const device of only ? [only] : DEVICES) {
    const verdict: Verdict = device === 'cpu' ? { usable: true } : await probeDevice(device, signal)
    verdicts.set(device, verdict)
    let checks: Check[] = []
    if (verdict.usable) {
      const expected = (onCpu ??= await runFamilies('cpu', signal))
      const runs = device === 'cpu' ? expected : await runFamilies(device, signal)
      checks = runs.map((run, at) => compareRun(run, expected[at]))
    }
    devices.push(reportOn(device, verdict, checks))
  }
  return { devices, auto: only ? null : (await bestDevice(likelyDevices(), (device) => verdicts.get(device)!)).device }
}
