import { BinaryWriter, WireType } from '@bufbuild/protobuf/wire'

// The field numbers below are those of onnx.proto.

const ELEMENT_TYPES = { float32: 1, uint8: 2, int32: 6, int64: 7, bool: 9, float16: 10, bfloat16: 16 }
export type ElementType = keyof typeof ELEMENT_TYPES
export const elementTypeCode = (type: ElementType): number => ELEMENT_TYPES[type]

/** JavaScript cannot tell 1 from 1.0, so the attributes that are floats are known by name. */
const FLOAT_ATTRIBUTES = new Set(['alpha', 'beta', 'epsilon', 'mask_filter_value', 'scale'])
const OPERATOR_SETS = { '': 17, 'com.microsoft': 1 }
const IR_VERSION = 9

export type Attributes = Record<string, number | number[] | string>

export interface Node {
  type: string
  domain: string
  inputs: string[]
  outputs: string[]
  attributes: Attributes
}

export interface Port {
  name: string
  type: ElementType
  /** A string names a dimension that varies. */
  dims?: (number | string)[]
}

export interface Initializer {
  name: string
  type: ElementType
  dims: number[]
  data: Uint8Array | { location: string; offset: number; length: number }
}

class Message {
  readonly writer = new BinaryWriter()

  int(field: number, value: number): this {
    this.writer.tag(field, WireType.Varint).int64(value)
    return this
  }

  text(field: number, value: string): this {
    this.writer.tag(field, WireType.LengthDelimited).string(value)
    return this
  }

  child(field: number, write: () => unknown): this {
    this.writer.tag(field, WireType.LengthDelimited).fork()
    write()
    this.writer.join()
    return this
  }
}

function writeAttribute(out: Message, name: string, value: Attributes[string]): void {
  out.text(1, name)
  if (typeof value === 'string') out.text(4, value).int(20, 3)
  else if (Array.isArray(value)) value.reduce((message, item) => message.int(8, item), out).int(20, 7)
  else if (FLOAT_ATTRIBUTES.has(name)) out.int(20, 1).writer.tag(2, WireType.Bit32).float(value)
  else out.int(3, value).int(20, 2)
}

function writeNode(out: Message, { type, domain, inputs, outputs, attributes }: Node): void {
  for (const input of inputs) out.text(1, input)
  for (const output of outputs) out.text(2, output)
  out.text(3, outputs[0]).text(4, type).text(7, domain)
  for (const [name, value] of Object.entries(attributes)) out.child(5, () => writeAttribute(out, name, value))
}

function writeInitializer(out: Message, { name, type, dims, data }: Initializer): void {
  for (const size of dims) out.int(1, size)
  out.int(2, ELEMENT_TYPES[type]).text(8, name)
  if (data instanceof Uint8Array) return void out.writer.tag(9, WireType.LengthDelimited).bytes(data)
  for (const [key, value] of Object.entries(data)) out.child(13, () => out.text(1, key).text(2, String(value)))
  out.int(14, 1)
}

function writePort(out: Message, { name, type, dims }: Port): void {
  const writeDim = (dim: number | string) => (typeof dim === 'number' ? out.int(1, dim) : out.text(2, dim))
  const writeTensorType = () => {
    out.int(1, ELEMENT_TYPES[type])
    if (dims) out.child(2, () => dims.forEach((dim) => out.child(1, () => writeDim(dim))))
  }
  out.text(1, name).child(2, () => out.child(1, writeTensorType))
}

export interface GraphParts {
  nodes: Node[]
  initializers: Initializer[]
  inputs: Port[]
  outputs: Port[]
}

/** The bytes of an ONNX model. */
export function encodeModel({ nodes, initializers, inputs, outputs }: GraphParts): Uint8Array {
  const out = new Message().int(1, IR_VERSION)
  for (const [domain, version] of Object.entries(OPERATOR_SETS)) out.child(8, () => out.text(1, domain).int(2, version))
  out.child(7, () => {
    out.text(2, 'parapanel')
    for (const node of nodes) out.child(1, () => writeNode(out, node))
    for (const initializer of initializers) out.child(5, () => writeInitializer(out, initializer))
    for (const input of inputs) out.child(11, () => writePort(out, input))
    for (const output of outputs) out.child(12, () => writePort(out, output))
  })
  return out.writer.finish()
}
