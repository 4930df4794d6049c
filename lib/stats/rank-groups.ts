/**
 * A compact letter display (Piepho 2004) for systems numbered from best to worst: per system, the numbers of its
 * groups. Two systems share a group exactly when they do not differ.
 */
export function rankGroups(systems: number, differ: (a: number, b: number) => boolean): number[][] {
  const all = Array.from({ length: systems }, (_, system) => system)
  const groups: number[][] = []
  const together = (a: number, b: number) => groups.some((group) => group.includes(a) && group.includes(b))
  for (const a of all) {
    // A system that shares a group with no other gets its own, last.
    for (const b of [...all.slice(a + 1), a]) {
      if ((a !== b && differ(a, b)) || together(a, b)) continue
      const group = [...new Set([a, b])]
      for (const other of all) {
        if (!group.includes(other) && group.every((member) => !differ(member, other))) group.push(other)
      }
      groups.push(group)
    }
  }
  return all.map((system) => groups.flatMap((group, number) => (group.includes(system) ? [number] : [])))
}
