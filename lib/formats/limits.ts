const MB = 1024 * 1024

/** Far above what a study needs, and low enough that a wrong file is refused before it fills the memory or the disk. */
export const limits = {
  uploadBytes: 2048 * MB,
  unpackedBytes: 32 * 1024 * MB,
  /** Prose packs about 3 to 1, and a table that repeats its texts about 30 to 1. Applies above `freelyUnpackedBytes`. */
  packingRatio: 250,
  freelyUnpackedBytes: 64 * MB,
  /** A workbook, unpacked, or a JSON document that is not an array. The texts of these two are held in memory. */
  wholeFileBytes: 256 * MB,
  archiveDepth: 4,
  recordCharacters: 16_000_000,
  textCharacters: 1_000_000,
  /** Items, ids and system names. */
  nameCharacters: 500,
  columns: 2000,
  sheets: 1000,
  jsonDepth: 64,
}

export const inMegabytes = (bytes: number): string => `${Math.round(bytes / MB).toLocaleString('en')} MB`
