export interface Example {
  features: Float32Array
  /** 1 or -1. */
  label: number
}

export interface LinearModel {
  weights: Float64Array
  bias: number
}

const MOST_STEPS = 300
const CLOSE_ENOUGH = 1e-3

export const sigmoid = (logit: number): number => 1 / (1 + Math.exp(-logit))

/** -log sigmoid(margin), without overflow. */
export const logLoss = (margin: number): number => Math.max(0, -margin) + Math.log1p(Math.exp(-Math.abs(margin)))

function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i]
  return sum
}

/** The loss and its gradient. The last parameter is the bias, which is not penalised. */
function evaluate(rows: Example[], parameters: Float64Array, penalty: number) {
  const last = parameters.length - 1
  const gradient = parameters.map((value, i) => (i < last ? penalty * value : 0))
  let loss = dot(gradient, parameters) / 2
  for (const { features, label } of rows) {
    let logit = parameters[last]
    for (let i = 0; i < last; i++) logit += features[i] * parameters[i]
    loss += logLoss(label * logit) / rows.length
    const slope = (-label * sigmoid(-label * logit)) / rows.length
    for (let i = 0; i < last; i++) gradient[i] += slope * features[i]
    gradient[last] += slope
  }
  return { parameters, loss, gradient }
}

/** Gradient descent with Barzilai and Borwein's step, halved while it overshoots the recent losses. */
function minimise(rows: Example[], size: number, penalty: number): Float64Array {
  let here = evaluate(rows, new Float64Array(size + 1), penalty)
  const losses = [here.loss]
  for (let step = 0, rate = 0.1; step < MOST_STEPS && Math.hypot(...here.gradient) > CLOSE_ENOUGH; step++) {
    const { parameters, gradient } = here
    const move = gradient.map((slope) => -rate * slope)
    const next = evaluate(rows, parameters.map((value, i) => value + move[i]), penalty) // prettier-ignore
    if (next.loss > Math.max(...losses.slice(-8))) {
      rate /= 2
      continue
    }
    rate = dot(move, move) / Math.max(1e-30, dot(move, next.gradient) - dot(move, gradient))
    losses.push(next.loss)
    here = next
  }
  return here.parameters
}

/**
 * Standardises the examples once, and gives a function that fits a logistic regression with an L2 `penalty` on the
 * mean loss. The model that it returns applies to the features as they were.
 */
export function logisticRegression(examples: Example[]): (penalty: number) => LinearModel {
  const size = examples[0].features.length
  const [mean, variance] = [new Float64Array(size), new Float64Array(size)]
  for (const { features } of examples) features.forEach((value, i) => (mean[i] += value / examples.length))
  for (const { features } of examples) {
    features.forEach((value, i) => (variance[i] += (value - mean[i]) ** 2 / examples.length))
  }
  const scale = variance.map((value) => (value > 1e-12 ? value ** -0.5 : 0))
  const rows = examples.map(({ features, label }) => ({
    label,
    features: features.map((value, i) => (value - mean[i]) * scale[i]),
  }))
  return (penalty) => {
    const parameters = minimise(rows, size, penalty)
    const weights = scale.map((factor, i) => factor * parameters[i])
    return { weights, bias: parameters[size] - dot(weights, mean) }
  }
}
