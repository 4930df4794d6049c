interface Output {
  item: string
  source: string
  output: string
}

/** Gathers outputs by their source, to tell each of them its rivals. */
export class Rivals {
  private readonly outputs = new Map<string, string[]>()

  /** Call it once for each system's output, even where two systems wrote the same. */
  add({ item, source, output }: Output): void {
    const key = JSON.stringify([item, source])
    const known = this.outputs.get(key)
    if (known) known.push(output)
    else this.outputs.set(key, [output])
  }

  /** The other outputs of a source, for one that has been added. */
  of({ item, source, output }: Output): string[] {
    const all = this.outputs.get(JSON.stringify([item, source])) ?? [output]
    return all.toSpliced(all.indexOf(output), 1)
  }
}
