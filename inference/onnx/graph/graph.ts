import path from 'node:path'
import type { Device } from '../../models/models'
import { elementCount, readTensor, storedBytes, type StoredTensor } from '../checkpoint/stored-tensor'
import type { Weights } from '../checkpoint/weights'
import { elementTypeCode, encodeModel, type Attributes, type ElementType, type GraphParts } from './model-proto'

/** The name of a tensor in a graph. The empty string leaves out an optional input. */
export type Value = string

export const keepsTensors = (device: Device | undefined): boolean => device === 'webgpu'

/** Builds an ONNX graph (operator set 17) whose weights stay in the checkpoint's own files. */
export class Graph {
  /** The folder that the weights' files lie in. */
  dataFolder?: string
  /** What the weights take once loaded. */
  weightBytes = 0
  /** The outputs that stay on the device. */
  readonly keptOutputs: string[] = []
  /** For each input that picks rows of a table, how many rows there are. */
  readonly tableRows = new Map<string, number>()
  private readonly parts: GraphParts = { nodes: [], initializers: [], inputs: [], outputs: [] }
  private readonly shared = new Map<string, Value>()
  private count = 0

  constructor(
    readonly weights: Weights,
    readonly device: Device,
  ) {}

  input(name: string, type: ElementType, dims: (number | string)[]): Value {
    this.parts.inputs.push({ name, type, dims })
    return name
  }

  output(name: string, value: Value, type: ElementType = 'float32'): void {
    this.parts.nodes.push({ type: 'Identity', domain: '', inputs: [value], outputs: [name], attributes: {} })
    this.parts.outputs.push({ name, type })
  }

  /**
   * An output that is only fed to later runs. On WebGPU, the one device where Node allows it, it stays on the device:
   * its `data` cannot be read, and whoever gets it must `dispose` of it.
   */
  keptOutput(name: string, value: Value): void {
    this.output(name, value)
    if (keepsTensors(this.device)) this.keptOutputs.push(name)
  }

  /** Has an input checked before each run. A GPU answers an index beyond its table with zeros, and no error. */
  indexes(ids: Value, rows: number): void {
    if (!this.parts.inputs.some(({ name }) => name === ids)) return
    this.tableRows.set(ids, Math.min(rows, this.tableRows.get(ids) ?? rows))
  }

  /** Adds an operator, such as `Add` or `com.microsoft.BiasGelu`. */
  op(operator: string, inputs: Value[], attributes: Attributes = {}): Value {
    return this.ops(operator, inputs, attributes, 1)[0]
  }

  /** Adds an operator with several outputs. */
  ops(operator: string, inputs: Value[], attributes: Attributes, outputCount: number): Value[] {
    const dot = operator.lastIndexOf('.')
    const type = operator.slice(dot + 1)
    const outputs = Array.from({ length: outputCount }, () => `${type}_${this.count++}`)
    const given = inputs.slice(0, inputs.findLastIndex((input) => input !== '') + 1)
    this.parts.nodes.push({ type, domain: operator.slice(0, Math.max(0, dot)), inputs: given, outputs, attributes })
    return outputs
  }

  cast(value: Value, type: ElementType): Value {
    return this.op('Cast', [value], { to: elementTypeCode(type) })
  }

  /** A float32 constant. A single number is a scalar. */
  floats(values: number | ArrayLike<number>, dims = typeof values === 'number' ? [] : [values.length]): Value {
    return this.constant('float32', Float32Array.from(typeof values === 'number' ? [values] : values), dims)
  }

  /** An int64 constant, as axes and shapes are. A single number is a scalar. */
  ints(values: number | number[], dims = typeof values === 'number' ? [] : [values.length]): Value {
    return this.constant('int64', BigInt64Array.from([values].flat(), BigInt), dims)
  }

  /** A tensor of the checkpoint, as float32. Throws if it is missing, or if `shape` is given and differs. */
  weight(name: string, shape?: number[]): Value {
    const tensor = this.weights.locate(name, shape)
    return this.once(name, () => {
      this.weightBytes += 4 * elementCount(tensor.shape)
      const stored = this.stored(name, tensor)
      const adapter = name.replace(/weight$/, 'adapter')
      if (!this.weights.has(`${adapter}_up`)) return stored
      // ONNX Runtime works this sum out once, when it loads the graph.
      return this.op('Add', [stored, this.op('MatMul', [this.weight(`${adapter}_up`), this.weight(`${adapter}_down`)])])
    })
  }

  /** A tensor that lies as it is in some file. It must come before any `weight` of another folder, which is then copied. */
  external(file: string, place: { offset: number; length: number }, type: ElementType, dims: number[]): Value {
    const name = `external_${this.count++}`
    this.weightBytes += place.length
    this.dataFolder = path.dirname(file)
    this.parts.initializers.push({ name, type, dims, data: { location: path.basename(file), ...place } })
    return name
  }

  /** A tensor that only some checkpoints have, such as a bias, or else the empty value. */
  optionalWeight(name: string): Value {
    return this.weights.has(name) ? this.weight(name) : ''
  }

  /** Builds a value the first time that `key` is asked for, so that layers which share weights share their memory. */
  once(key: string, build: () => Value): Value {
    const value = this.shared.get(key) ?? build()
    this.shared.set(key, value)
    return value
  }

  encode(): Uint8Array {
    return encodeModel(this.parts)
  }

  private stored(name: string, tensor: StoredTensor): Value {
    if (!this.weights.isAdded(name)) this.dataFolder ??= path.dirname(tensor.file)
    if (tensor.strides || path.dirname(tensor.file) !== this.dataFolder) {
      return this.floats(readTensor(tensor), tensor.shape)
    }
    const data = { location: path.basename(tensor.file), offset: tensor.offset, length: storedBytes(tensor) }
    this.parts.initializers.push({ name, type: tensor.type, dims: tensor.shape, data })
    return tensor.type === 'float32' ? name : this.cast(name, 'float32')
  }

  private constant(type: ElementType, values: Float32Array | BigInt64Array, dims: number[]): Value {
    const name = `constant_${this.count++}`
    this.parts.initializers.push({ name, type, dims, data: new Uint8Array(values.buffer) })
    return name
  }
}
