/** A name that a pickle imports. Nothing is imported: it stays a name. */
export class Global {
  constructor(readonly name: string) {}
}

export interface PickleHooks {
  /** Stands in for calling `name`. */
  call(name: string, args: unknown[]): unknown
  /** Resolves an object that is stored outside the pickle. */
  persistent(id: unknown): unknown
}

/**
 * Reads the part of Python's pickle protocol 2 that PyTorch writes, as data: no code runs.
 * Tuples and lists become arrays, and dictionaries become maps.
 */
export function unpickle(bytes: Buffer, start: number, hooks: PickleHooks): { value: unknown; end: number } {
  const stack: unknown[] = []
  const marks: number[] = []
  const memo = new Map<number, unknown>()
  let at = start

  const take = (length: number) => bytes.subarray(at, (at += length))
  const unsigned = (length: number) => take(length).readUIntLE(0, length)
  const line = () => take(bytes.indexOf('\n', at) + 1 - at).toString().trimEnd() // prettier-ignore
  const sinceMark = () => stack.splice(marks.pop() ?? 0)
  const append = (items: unknown[]) => (stack.at(-1) as unknown[]).push(...items)
  const setItems = (items: unknown[]) => {
    for (let i = 0; i < items.length; i += 2) (stack.at(-1) as Map<unknown, unknown>).set(items[i], items[i + 1])
  }
  const long = (digits: Buffer) => digits.reduceRight((value, digit) => value * 256 + digit, 0)
  const call = ([callee, args]: unknown[]) => stack.push(hooks.call((callee as Global).name, args as unknown[]))

  const opcodes: Partial<Record<string, () => unknown>> = {
    '\x80': () => take(1),
    '(': () => marks.push(stack.length),
    N: () => stack.push(null),
    '\x88': () => stack.push(true),
    '\x89': () => stack.push(false),
    K: () => stack.push(unsigned(1)),
    M: () => stack.push(unsigned(2)),
    J: () => stack.push(take(4).readInt32LE()),
    '\x8a': () => stack.push(long(take(unsigned(1)))),
    G: () => stack.push(take(8).readDoubleBE()),
    U: () => stack.push(take(unsigned(1)).toString()),
    X: () => stack.push(take(unsigned(4)).toString()),
    ')': () => stack.push([]),
    '\x85': () => stack.push(stack.splice(-1)),
    '\x86': () => stack.push(stack.splice(-2)),
    '\x87': () => stack.push(stack.splice(-3)),
    t: () => stack.push(sinceMark()),
    ']': () => stack.push([]),
    a: () => append(stack.splice(-1)),
    e: () => append(sinceMark()),
    '}': () => stack.push(new Map()),
    s: () => setItems(stack.splice(-2)),
    u: () => setItems(sinceMark()),
    q: () => memo.set(unsigned(1), stack.at(-1)),
    r: () => memo.set(unsigned(4), stack.at(-1)),
    h: () => stack.push(memo.get(unsigned(1))),
    j: () => stack.push(memo.get(unsigned(4))),
    c: () => stack.push(new Global(`${line()}.${line()}`)),
    R: () => call(stack.splice(-2)),
    b: () => stack.pop(),
    Q: () => stack.push(hooks.persistent(stack.pop())),
  }

  while (at < bytes.length) {
    const before = at
    const opcode = take(1).toString('latin1')
    if (opcode === '.') return { value: stack.pop(), end: at }
    const step = opcodes[opcode]
    if (!step) throw new Error('it is not a plain PyTorch state dictionary')
    step()
    if (at <= before) break
  }
  throw new Error('it is cut short')
}
