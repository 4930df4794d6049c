import path from 'node:path'
import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import type { Checkpoint } from '../checkpoint/checkpoint'
import { Weights } from '../checkpoint/weights'
import { activate, firstToken, unitLength } from '../graph/blocks'
import type { Graph, Value } from '../graph/graph'

const modulesFile = z.array(z.object({ path: z.string().regex(/^\w*$/), type: z.string() }))
const denseFile = z.object({ activation_function: z.string().default('Tanh') })
const poolingFile = z.looseObject({ pooling_mode: z.union([z.string(), z.array(z.string())]).optional() })

const maskedSum = (g: Graph, hidden: Value, mask: Value) =>
  g.op('Squeeze', [g.op('MatMul', [g.op('Unsqueeze', [mask, g.ints([1])]), hidden]), g.ints([1])])
const tokenCount = (g: Graph, mask: Value) => g.op('ReduceSum', [mask, g.ints([1])])

/** In the order in which sentence-transformers joins them. `flag` is how its older versions ask for one. */
const POOLINGS: { name: string; flag: string; pool(g: Graph, hidden: Value, mask: Value): Value }[] = [
  { name: 'cls', flag: 'cls_token', pool: firstToken },
  {
    name: 'max',
    flag: 'max_tokens',
    pool(g, hidden, mask) {
      const penalty = g.op('Mul', [g.op('Sub', [mask, g.floats(1)]), g.floats(1e9)])
      const masked = g.op('Add', [hidden, g.op('Unsqueeze', [penalty, g.ints([2])])])
      return g.op('ReduceMax', [masked], { axes: [1], keepdims: 0 })
    },
  },
  {
    name: 'mean',
    flag: 'mean_tokens',
    pool: (g, x, mask) => g.op('Div', [maskedSum(g, x, mask), tokenCount(g, mask)]),
  },
  {
    name: 'mean_sqrt_len_tokens',
    flag: 'mean_sqrt_len_tokens',
    pool: (g, x, mask) => g.op('Div', [maskedSum(g, x, mask), g.op('Sqrt', [tokenCount(g, mask)])]),
  },
]

const unsupported = ({ id }: Checkpoint, what: string) =>
  new ParaPanelError('invalid', `The model ${id} uses ${what}, which is not supported.`)

function poolingModes(checkpoint: Checkpoint, folder: string | undefined): string[] {
  const config = folder === undefined ? undefined : checkpoint.json(`${folder}/config.json`, poolingFile)
  if (folder !== undefined && !config) {
    throw new ParaPanelError('invalid', `The model ${checkpoint.id} lacks ${folder}/config.json.`)
  }
  if (!config) return ['mean']
  if (config.pooling_mode) return [config.pooling_mode].flat()
  const flags = Object.keys(config).flatMap(
    (key) => (config[key] === true && /^pooling_mode_(.*)/.exec(key)?.[1]) || [],
  )
  const known = POOLINGS.filter(({ flag }) => flags.includes(flag)).map(({ name }) => name)
  return [...known, ...flags.filter((flag) => !POOLINGS.some((pooling) => pooling.flag === flag))]
}

function dense(g: Graph, x: Value, checkpoint: Checkpoint, folder: string): Value {
  const weights = new Weights({ id: `${checkpoint.id}/${folder}`, folder: path.join(checkpoint.folder, folder) })
  const tensor = (name: string) => (weights.has(name) ? g.floats(weights.read(name), weights.shape(name)) : '')
  weights.locate('linear.weight')
  const y = g.op('Gemm', [x, tensor('linear.weight'), tensor('linear.bias')], { transB: 1 })
  const { activation_function } = checkpoint.json(`${folder}/config.json`, denseFile) ?? denseFile.parse({})
  const activation = activation_function.replace(/.*\./, '').toLowerCase()
  return activation === 'identity' ? y : activate(g, y, activation)
}

/** The modules that sentence-transformers puts after the encoder. A plain encoder gets the mean of its tokens. */
export function sentenceVector(g: Graph, hidden: Value, mask: Value, checkpoint: Checkpoint): Value {
  const modules = (checkpoint.json('modules.json', modulesFile) ?? []).map((module) => ({
    folder: module.path,
    kind: module.type.replace(/.*\./, ''),
  }))
  const pooled = poolingModes(checkpoint, modules.find(({ kind }) => kind === 'Pooling')?.folder).map((mode) => {
    const pooling = POOLINGS.find(({ name }) => name === mode)
    if (!pooling) throw unsupported(checkpoint, `the pooling "${mode}"`)
    return pooling.pool(g, hidden, mask)
  })
  if (pooled.length === 0) throw unsupported(checkpoint, 'no pooling')

  let x = g.op('Concat', pooled, { axis: 1 })
  for (const { kind, folder } of modules) {
    if (kind === 'Dense') x = dense(g, x, checkpoint, folder)
    else if (kind === 'Normalize') x = unitLength(g, x)
    else if (kind !== 'Transformer' && kind !== 'Pooling') throw unsupported(checkpoint, `the module ${kind}`)
  }
  return x
}
