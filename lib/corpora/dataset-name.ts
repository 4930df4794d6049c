/** `news.jsonl.gz` becomes the data set `news`. */
export const datasetNameOfFile = (file: string): string => file.replace(/(\.\w{2,6})?(\.gz)?$/i, '') || file
