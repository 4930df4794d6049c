import type { Decoding, SpecialTokens } from '../../decoding/decoder'
import type { CorpgSource } from '../../models/corpg'

/** No token of any vocabulary. It stands for the end of a document's last sentence. */
export const DOCUMENT_END = -1

/** How far one output has got. */
interface Place {
  /** The tokens of the sentence that is being written. */
  open: number[]
  /** For each closed sentence, the source sentence that it is most like. */
  told: number[]
}

/** Dice's coefficient of the tokens. */
function likeness(first: number[], second: number[]): number {
  const [a, b] = [new Set(first), new Set(second)]
  return [...a].filter((token) => b.has(token)).length / (a.size + b.size)
}

function close({ open, told }: Place, sentences: number[][]): Place {
  const scores = sentences.map((sentence, at) => (told.includes(at) ? -1 : likeness(open, sentence.slice(0, -1))))
  return { open: [], told: [...told, scores.indexOf(Math.max(...scores))] }
}

/**
 * Decodes a model that closes every sentence with `end`, and stops after as many sentences as the source has. A model
 * that chose when to stop would stop at the length that it was trained on.
 */
export function followSentences(decoding: Decoding, sources: CorpgSource[], { start, end }: SpecialTokens): Decoding {
  /** [source][row]. */
  const places: Place[][] = sources.map(() => [])
  const closes = (token: number) => token === end || token === DOCUMENT_END

  return {
    close: () => decoding.close?.(),
    async step(active, count) {
      const reading = active.map(({ source, rows }) => {
        const { sentences, hideTold, order } = sources[source]
        places[source] = rows.map(({ token, parent, stays }) => {
          const before = places[source].at(parent)
          if (!before) return { open: [], told: [] }
          if (stays) return before
          return closes(token) ? close(before, sentences) : { ...before, open: [...before.open, token] }
        })
        const hides = ({ told }: Place, at: number) => (order ? at !== order[told.length] : told.includes(at))
        const hiddenFrom = (place: Place) =>
          order || hideTold ? sentences.flatMap((sentence, at) => sentence.map(() => hides(place, at))) : []
        return {
          source,
          rows: rows.map(({ token, parent, stays }, row) => ({
            token: closes(token) ? start : token,
            parent,
            stays,
            hidden: hiddenFrom(places[source][row]),
          })),
        }
      })
      const choices = await decoding.step(reading, count)
      return active.map(({ source }, at) =>
        choices[at].map((offered, row) =>
          places[source][row].told.length + 1 < sources[source].sentences.length
            ? offered
            : offered.map((choice) => (choice.token === end ? { ...choice, token: DOCUMENT_END } : choice)),
        ),
      )
    },
  }
}
