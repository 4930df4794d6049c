import type { Benchmark } from './benchmark'
import { lexicalBenchmark, terBenchmark } from './lexical'

export const benchmarks: Benchmark[] = [terBenchmark, lexicalBenchmark]
