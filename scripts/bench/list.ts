import type { Benchmark } from './benchmark'
import { beamBenchmark, greedyBenchmark } from './generation'
import { lexicalBenchmark, terBenchmark } from './lexical'

export const benchmarks: Benchmark[] = [terBenchmark, lexicalBenchmark, beamBenchmark, greedyBenchmark]
