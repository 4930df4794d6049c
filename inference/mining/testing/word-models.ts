import { seededRandom } from '@/core/random'
import type { Embedder, Models } from '../../models/models'
import { plainWords } from '../../text/normalize'

const DIMENSIONS = 64

export function unitVector(numbers: number[]): Float32Array {
  const length = Math.hypot(...numbers)
  return Float32Array.from(numbers, (value) => value / length)
}

function sumOfWords(text: string): Float32Array {
  const words = plainWords(text).map((word) => seededRandom(word))
  return unitVector(Array.from({ length: DIMENSIONS }, () => words.reduce((sum, next) => sum + next() - 0.5, 0)))
}

/** For tests: models whose embedder adds up a random vector per word, and which remember what they embedded. */
export function wordModels(): Models & { embedded: string[] } {
  const embedded: string[] = []
  const embedder: Embedder = {
    dimensions: DIMENSIONS,
    read: async (texts) => (await embedder.embed(texts)).map((vector) => ({ vector, windows: 1 })),
    embed: async (texts) => texts.map((text) => (embedded.push(text), sumOfWords(text))),
  }
  const models: Partial<Models> = {
    device: () => 'cpu',
    identify: async (id) => ({ id, revision: 'words', type: 'bert', languages: [] }),
    embedder: async () => embedder,
    close: async () => {},
  }
  return { ...(models as Models), embedded }
}
