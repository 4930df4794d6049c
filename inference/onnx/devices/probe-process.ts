// Multiplies a matrix on the device that is named, and sends the parent how long that took, or the error.
import type { Device } from '../../models/models'
import { encodeModel } from '../graph/model-proto'
import { createSession, floatTensor, printErrors } from '../ort'

export type Probed = { milliseconds: number; error?: undefined } | { error: string }

const SIDE = 512

async function fastestProduct(device: Device): Promise<number> {
  printErrors()
  const model = encodeModel({
    nodes: [{ type: 'MatMul', domain: '', inputs: ['x', 'x'], outputs: ['y'], attributes: {} }],
    initializers: [],
    inputs: [{ name: 'x', type: 'float32', dims: [SIDE, SIDE] }],
    outputs: [{ name: 'y', type: 'float32' }],
  })
  const session = await createSession(model, { device, threads: 1, withoutFallback: true })
  const times: number[] = []
  // The first run compiles the shader. A second that is slow by far needs no third.
  while (times.length < (times[1] > 300 ? 2 : 4)) {
    const started = performance.now()
    await session.run({ x: floatTensor(new Float32Array(SIDE * SIDE), [SIDE, SIDE]) })
    times.push(performance.now() - started)
  }
  await session.release()
  return Math.min(...times)
}

const probed: Probed = await fastestProduct(process.argv[2] as Device).then(
  (milliseconds) => ({ milliseconds }),
  (error: Error) => ({ error: error.message }),
)
process.send!(probed, () => process.disconnect())
