import type { Device } from '../models'

export async function chooseDevice(wanted: Device | 'auto'): Promise<Device> {
  return wanted === 'auto' ? 'cpu' : wanted
}
