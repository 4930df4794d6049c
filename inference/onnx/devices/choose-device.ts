import { existsSync, readdirSync } from 'node:fs'
import { ParaPanelError } from '@/core/error'
import { DEVICE_NAMES, type Device } from '../../models/models'
import { hasCudaProvider } from '../ort'
import { probeDevice, type Verdict } from './probe'

/** The devices that this machine shows some sign of, best first. Trying one takes a process, so no other is tried. */
export function likelyDevices(): Device[] {
  if (process.platform !== 'linux') return ['webgpu']
  // Under Windows' subsystem for Linux, /dev/dxg stands for any GPU, and NVIDIA's driver lies in a folder of its own.
  const nvidia = existsSync('/dev/nvidiactl') || existsSync('/usr/lib/wsl/lib/libcuda.so')
  const other = existsSync('/dev/dxg') || (existsSync('/dev/dri') && readdirSync('/dev/dri').join().includes('renderD'))
  return [...(nvidia || hasCudaProvider() ? ['cuda' as const] : []), ...(nvidia || other ? ['webgpu' as const] : [])]
}

/** What `auto` takes: the first of `likely` that works at a GPU's speed, or else the CPU. */
export async function bestDevice(
  likely: Device[],
  probe: (device: Device) => Promise<Verdict> | Verdict,
): Promise<{ device: Device; notice?: string }> {
  const reasons: string[] = []
  const taking = (device: Device) => {
    const notice = `Models run on ${device === 'cpu' ? 'the CPU' : DEVICE_NAMES[device]}. ${reasons.join(' ')}`
    return reasons.length > 0 ? { device, notice } : { device }
  }
  for (const device of likely) {
    const { reason } = await probe(device)
    if (reason === undefined) return taking(device)
    reasons.push(`${DEVICE_NAMES[device]} was passed over: ${reason}`)
  }
  return taking('cpu')
}

/** The device that models will run on. One that is named and absent is an error, and never replaced by another. */
export async function chooseDevice(wanted: Device | 'auto', onFallback?: (notice: string) => void): Promise<Device> {
  if (wanted === 'cpu') return wanted
  if (wanted === 'auto') {
    const { device, notice } = await bestDevice(likelyDevices(), probeDevice)
    if (notice) onFallback?.(notice)
    return device
  }
  const { usable, reason } = await probeDevice(wanted)
  if (!usable) throw new ParaPanelError('invalid', `The device ${wanted} is not available. ${reason}`)
  return wanted
}
