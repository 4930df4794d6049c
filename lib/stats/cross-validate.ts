export interface CrossValidation {
  /** Per row, from a model that never saw the row's fold. Centred on zero. */
  predictions: Float64Array
  /** The coefficients of a model of all rows. */
  coefficients: number[]
}

/**
 * Ridge regression of standardised `target` on standardised `features`, predicting each fold from the others. The
 * penalty is one per feature: enough for metrics that nearly repeat each other, and not tuned on the ratings.
 */
export function crossValidate(
  features: Float64Array[],
  target: Float64Array,
  fold: ArrayLike<number>,
  folds: number,
): CrossValidation {
  const size = features.length
  const columns = [...features, target]
  // Per fold, the rows of [XᵀX | Xᵀy].
  const products = Array.from({ length: folds }, () => features.map(() => new Float64Array(size + 1)))
  for (let i = 0; i < size; i++) {
    columns.forEach((column, j) => {
      for (let row = 0; row < target.length; row++) products[fold[row]][i][j] += features[i][row] * column[row]
    })
  }
  const fitWithout = (heldOut: number) => {
    const training = products.filter((_, index) => index !== heldOut)
    const cell = (i: number, j: number) => training.reduce((sum, own) => sum + own[i][j], i === j ? size : 0)
    return solve(features.map((_, i) => columns.map((__, j) => cell(i, j))))
  }
  const models = products.map((_, heldOut) => fitWithout(heldOut))
  const predictions = target.map((_, row) =>
    models[fold[row]].reduce((sum, weight, i) => sum + weight * features[i][row], 0),
  )
  return { predictions, coefficients: fitWithout(-1) }
}

/** Gauss-Jordan elimination of an augmented matrix. It is positive definite, so no row needs to be exchanged. */
function solve(rows: number[][]): number[] {
  rows.forEach((pivotRow, pivot) => {
    for (const row of rows) {
      if (row === pivotRow) continue
      const factor = row[pivot] / pivotRow[pivot]
      for (let column = pivot; column < row.length; column++) row[column] -= factor * pivotRow[column]
    }
  })
  return rows.map((row, index) => row[rows.length] / row[index])
}
