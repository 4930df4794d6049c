import { z } from 'zod'
import { ParaPanelError } from '@/core/error'
import type { LocatedModel } from '../store/locate-model'
import { checkJson, readJson } from '../store/read-json'
import { loadTokenizer, type Tokenizer } from '../tokenizer/tokenizer'
import { Weights } from './weights'

const BASE_PREFIXES: Partial<Record<string, string>> = {
  bert: 'bert.',
  roberta: 'roberta.',
  'xlm-roberta': 'roberta.',
  camembert: 'roberta.',
  distilbert: 'distilbert.',
  albert: 'albert.',
  gpt2: 'transformer.',
  mpnet: 'mpnet.',
  bart: 'model.',
  marian: 'model.',
}

/** A Hugging Face checkpoint on disk. Its weights and its tokenizer are opened when first used. */
export class Checkpoint implements LocatedModel {
  readonly id: string
  readonly revision: string
  readonly folder: string
  readonly languages: string[]
  /** `model_type` of config.json, such as `roberta`. */
  readonly type: string
  private readonly settings: unknown
  private openWeights?: Weights
  private openTokenizer?: Tokenizer

  /** `base` gives the tokenizer, and the weights that `model` lacks. */
  constructor(
    model: LocatedModel,
    readonly base?: Checkpoint,
  ) {
    this.id = model.id
    this.revision = model.revision
    this.folder = model.folder
    this.languages = model.languages
    const settings = readJson(model, 'config.json', z.looseObject({ model_type: z.string() }))
    if (!settings) throw new ParaPanelError('invalid', `The folder ${model.id} holds no model: it has no config.json.`)
    this.settings = settings
    this.type = settings.model_type
  }

  config<Schema extends z.ZodType>(schema: Schema): z.output<Schema> {
    return checkJson(this.id, 'config.json', schema, this.settings)
  }

  /** Another JSON file of the checkpoint, or undefined if it has none of that name. */
  json<Schema extends z.ZodType>(name: string, schema: Schema): z.output<Schema> | undefined {
    return readJson(this, name, schema)
  }

  get weights(): Weights {
    return (this.openWeights ??= new Weights(this, BASE_PREFIXES[this.type], this.base?.weights))
  }

  get tokenizer(): Tokenizer {
    return (this.openTokenizer ??= loadTokenizer(this.base ?? this, (this.base ?? this).type))
  }

  /** A large vocabulary takes as much memory as a small model. It is read again when next used. */
  forgetTokenizer(): void {
    this.openTokenizer = undefined
  }

  /** The error for an architecture that cannot do `job`. */
  unsupported(job: string, types: string[]): ParaPanelError {
    const needed = `${job} needs one of these: ${types.join(', ')}`
    return new ParaPanelError('invalid', `The model ${this.id} has the architecture "${this.type}", but ${needed}.`)
  }
}
