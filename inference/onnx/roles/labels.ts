import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import type { Checkpoint } from '../checkpoint/checkpoint'

const labelled = z.object({
  id2label: z.record(z.string(), z.string()).default({ 0: 'LABEL_0', 1: 'LABEL_1' }),
  architectures: z.array(z.string()).nullish(),
})

/** A classifier's labels by index. Throws if the checkpoint was saved with a head for another task. */
export function classLabels(checkpoint: Checkpoint, task: 'SequenceClassification' | 'TokenClassification'): string[] {
  const { id2label, architectures } = checkpoint.config(labelled)
  if (architectures?.length && !architectures.some((name) => name.endsWith(`For${task}`))) {
    const needed = `a checkpoint that was fine-tuned as a …For${task}`
    throw new ParaPanelError(
      'invalid',
      `The model ${checkpoint.id} is a ${architectures[0]}, but this needs ${needed}.`,
    )
  }
  return Object.keys(id2label).map((_, index) => id2label[index] ?? `LABEL_${index}`)
}

export function softmax(logits: Float32Array): number[] {
  const highest = Math.max(...logits)
  const weights = Array.from(logits, (logit) => Math.exp(logit - highest))
  const total = weights.reduce((sum, weight) => sum + weight, 0)
  return weights.map((weight) => weight / total)
}
