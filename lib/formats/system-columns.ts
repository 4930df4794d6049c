import type { Remedy } from '@/core/error'
import { errorIn, quoted, shellWord } from './place'
import { chooseColumn, findColumns, plainName, quotedList } from './roles'
import { filledCells, holdsProse, type Sample } from './sample'
import type { Sheet, SheetRecord } from './sheet'

/** What is left of a header such as `t5_fluency` or `output (t5)` without the system's name, if it has that name. */
function without(header: string, system: string): string | undefined {
  const [, prefix = '', name] = /^((?:Input|Answer)\.)?(.*)$/s.exec(header)!
  const [text, wanted] = [name.toLowerCase().replace(/[)\]]$/, ''), system.toLowerCase()]
  const rest = text.startsWith(wanted)
    ? /^[-_.: ]+(.+)$/s.exec(name.slice(system.length))
    : text.endsWith(wanted) && /^(.*[^-_.: ([])[-_.: ([]+$/s.exec(name.slice(0, text.length - wanted.length))
  return rest ? prefix + rest[1] : undefined
}

/** For a table without an output column: where several columns beside the `taken` ones hold text, they may be systems. */
export function proposeSystems(headers: string[], sample: Sample, taken: number[]): Remedy | undefined {
  const texts = headers.filter((header, at) => header && !taken.includes(at) && holdsProse(filledCells(sample, at)))
  if (texts.length < 2) return undefined
  const single = chooseColumn('output')
  return {
    form: `${single.form} There you can also choose a column for each system.`,
    command: `${single.command} For a column per system, add --systems ${shellWord(texts.slice(0, 20).join())}.`,
  }
}

/**
 * Turns a column per system into a row per system, with the columns `system` and `role`. Columns that all systems
 * have, such as `t5_fluency` and `bart_fluency`, become one column, `fluency`.
 */
export function rowPerSystem(sheet: Sheet, systems: string[], role: string, file: string): Sheet {
  const { headers: given } = sheet
  const own = systems.map((system) => {
    const found = findColumns(given, system)
    if (found.length > 1) throw errorIn(file, `there is more than one column ${quoted(system)}. Rename one.`)
    return found.at(0)
  })
  const names = systems.map((system, at) => {
    const header = given[own[at] ?? -1]
    return /^#\d+$/.test(system) && header ? header : system.replace(/^(Input|Answer)\./, '')
  })

  // With the systems `t5` and `t5_large`, the column `t5_large_fluency` is the second one's.
  const longestFirst = names.toSorted((a, b) => b.length - a.length)
  const parts = new Map<string, (number | undefined)[]>()
  given.forEach((header, at) => {
    const name = own.includes(at) ? undefined : longestFirst.find((each) => without(header, each))
    if (name === undefined) return
    const part = without(header, name)!
    if (!parts.has(part)) parts.set(part, Array(names.length).fill(undefined))
    parts.get(part)![names.indexOf(name)] = at
  })
  for (const [part, columns] of parts) if (columns.includes(undefined)) parts.delete(part)
  const lacking = systems.find((_, at) => own[at] === undefined)
  if (lacking === undefined) parts.set(role, own)
  else if (parts.size === 0 || own.some((at) => at !== undefined)) {
    const sheets = (sheet.sheetNames?.length ?? 0) > 1 ? ` The sheets are ${quotedList(sheet.sheetNames!)}.` : ''
    throw errorIn(
      file,
      `there is no column for the system ${quoted(lacking)}. The columns are ${quotedList(given)}.${sheets}`,
    )
  }

  const used = new Set([...parts.values()].flat())
  const added = ['system', ...parts.keys()]
  // The other columns keep their places, since they can be chosen by position. Those that were taken apart stay empty.
  const kept = given.map((header, at) => {
    if (used.has(at)) return ''
    return added.some((name) => plainName(name) === plainName(header)) ? `${header} (shared)` : header
  })
  const headers = [...kept, ...added]
  async function* records(): AsyncGenerator<SheetRecord> {
    for await (const record of sheet.records) {
      if ('broken' in record) {
        yield record
        continue
      }
      const shared = given.map((_, at) => (used.has(at) ? '' : record.cells[at]))
      for (const [system, name] of names.entries()) {
        const cells = [...parts.values()].map((columns) => record.cells[columns[system]!])
        // A JSON record that lacks a system's key says nothing of that system.
        if (cells.some((cell) => cell !== undefined))
          yield { line: record.line, headers, cells: [...shared, name, ...cells] }
      }
    }
  }
  const layout = `with a column for each of the systems ${quotedList(names)}`
  return { ...sheet, headers, layout, asWritten: sheet.asWritten ?? given, records: records() }
}
