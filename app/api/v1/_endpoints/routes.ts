import type { z } from 'zod'
import type { endpoints } from './list'

// Types only, so that the browser's code can import this file without the server's.

type Table = { [Each in (typeof endpoints)[number] as `${Each['method']} ${Each['path']}`]: Each }

/** An endpoint's method and path, as in `GET /projects/{projectId}`. */
export type Route = keyof Table

/** The fields of path, query and body, in one object. */
export type InputOf<R extends Route> = z.input<Table[R]['input']>

/** A value as JSON delivers it, with times as ISO 8601 strings. */
export type Sent<Value> = Value extends Date
  ? string
  : Value extends object
    ? { [Key in keyof Value]: Sent<Value[Key]> }
    : Value

export type ReplyOf<R extends Route> = Sent<z.output<Table[R]['reply']>>

/** The routes that answer with a file. */
export type DownloadRoute = { [R in Route]: Table[R]['reply'] extends z.ZodType ? never : R }[Route]

export type JsonRoute = Exclude<Route, DownloadRoute>
