import { analysisBenchmark } from './analysis'
import type { Benchmark } from './benchmark'
import { chatBenchmark } from './chat'
import { beamBenchmark, greedyBenchmark } from './generation'
import { lexicalBenchmark, referencesBenchmark, terBenchmark } from './lexical'
import { miningBenchmark, searchBenchmark } from './mining'
import { neuralBenchmarks } from './neural'

export const benchmarks: Benchmark[] = [
  terBenchmark,
  lexicalBenchmark,
  referencesBenchmark,
  ...neuralBenchmarks,
  miningBenchmark,
  searchBenchmark,
  beamBenchmark,
  greedyBenchmark,
  chatBenchmark,
  analysisBenchmark,
]
