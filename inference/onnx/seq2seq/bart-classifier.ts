import { z } from 'zod'
import { paddingMask, padIds } from '../batches'
import type { Checkpoint } from '../checkpoint/checkpoint'
import { attention, linear, linearActivate, paddingBias } from '../graph/blocks'
import type { Graph, Value } from '../graph/graph'
import type { Runtime } from '../runtime'
import { bart } from './bart'
import { positionsOf } from './positions'

/**
 * BartForSequenceClassification. Gives a function from one batch of token lists to each one's logits.
 * Every list must end with the end token, since that token's state is what is classified.
 */
export async function loadBartClassifier(runtime: Runtime, checkpoint: Checkpoint) {
  const session = await runtime.session(checkpoint, (g) => {
    const dims = ['texts', 'tokens']
    g.output('logits', classify(g, checkpoint, g.input('tokens', 'int32', dims), g.input('mask', 'float32', dims)))
  })
  return async (rows: number[][]): Promise<Float32Array[]> => {
    const { logits } = await session.run({ tokens: padIds(rows), mask: paddingMask(rows) })
    const labels = logits.dims[1]
    return rows.map((_, row) => (logits.data as Float32Array).slice(row * labels, (row + 1) * labels))
  }
}

function classify(g: Graph, checkpoint: Checkpoint, tokens: Value, mask: Value): Value {
  const model = bart(checkpoint)
  const { heads } = model
  const start = checkpoint.config(z.object({ decoder_start_token_id: z.int().default(2) })).decoder_start_token_id
  const encoded = model.encode(g, tokens, mask)

  // The decoder reads the same text, one token late.
  const allButLast = g.op('Slice', [tokens, g.ints([0]), g.ints([-1]), g.ints([1])])
  const firstColumn = g.op('Concat', [g.op('Shape', [tokens], { end: 1 }), g.ints([1])], { axis: 0 })
  const starts = g.op('Expand', [g.cast(g.ints(start), 'int32'), firstColumn])
  const shifted = g.op('Concat', [starts, allButLast], { axis: 1 })
  const bias = paddingBias(g, mask)
  const positions = positionsOf(g, tokens)
  const hidden = model.decode(g, shifted, positions, {
    self: (_, query, own) => attention(g, { query, ...own, heads, causal: true }),
    source: (layer, query) => attention(g, { query, ...model.readSource(g, layer, encoded), heads, bias }),
  })

  const last = g.op('Sub', [g.op('ReduceSum', [mask, g.ints([1])]), g.floats(1)])
  const isLast = g.cast(g.op('Equal', [positions, g.cast(last, 'int32')]), 'float32')
  const state = g.op('Squeeze', [g.op('MatMul', [g.op('Unsqueeze', [isLast, g.ints([1])]), hidden]), g.ints([1])])
  return linear(g, linearActivate(g, state, 'classification_head.dense', 'tanh'), 'classification_head.out_proj')
}
