import type { Tensor } from 'onnxruntime-node'
import { inBatches } from '../batches'
import type { Checkpoint } from '../checkpoint/checkpoint'
import type { Graph, Value } from '../graph/graph'
import type { Runtime } from '../runtime'
import type { Framed } from '../tokenizer/tokenizer'
import type { Encoder } from './architectures'
import { buildEncoder, encoderFeeds } from './encoder-graph'

/** Splits an output [batch, width] or [batch, tokens, width] into one array per input, without its padding. */
export function splitRows({ data, dims }: Tensor, lengths: number[]): Float32Array[] {
  const values = data as Float32Array
  const stride = values.length / lengths.length
  return lengths.map((length, i) =>
    values.slice(i * stride, i * stride + (dims.length > 2 ? length * dims[2] : stride)),
  )
}

/**
 * Loads an encoder with a head of the caller's. The head works in the graph, so that only its result leaves the device.
 * The function that comes back takes any number of inputs, and batches them.
 */
export async function loadEncoder(
  runtime: Runtime,
  checkpoint: Checkpoint,
  encoder: Encoder,
  head: (g: Graph, hidden: Value, mask: Value) => Value,
  layers = encoder.layers,
): Promise<(inputs: Framed[]) => Promise<Float32Array[]>> {
  const session = await runtime.session(checkpoint, (g) => {
    const { hidden, mask } = buildEncoder(g, encoder, layers)
    g.output('result', head(g, hidden, mask))
  })
  const length = (input: Framed) => input.ids.length
  return (inputs) =>
    inBatches(inputs, {
      length,
      budget: runtime.tokenBudget,
      run: async (batch) => splitRows((await session.run(encoderFeeds(encoder, batch))).result, batch.map(length)),
    })
}
