//! The little linear algebra that a fit needs.

/// Square, by rows.
pub type Matrix = Vec<Vec<f64>>;

pub fn zeros(size: usize) -> Matrix {
    vec![vec![0.0; size]; size]
}

/// `to += times * row`
pub fn add_times(to: &mut [f64], times: f64, row: &[f64]) {
    if times != 0.0 {
        to.iter_mut().zip(row).for_each(|(to, value)| *to += times * value);
    }
}

pub fn product(left: &Matrix, right: &Matrix) -> Matrix {
    let mut product = zeros(left.len());
    for (to, factors) in product.iter_mut().zip(left) {
        factors.iter().zip(right).for_each(|(&factor, row)| add_times(to, factor, row));
    }
    product
}

/// The inverse of a positive definite matrix's free rows and columns, with zeros in the others, by Gauss and Jordan's
/// elimination. None if it is singular.
pub fn inverse(mut matrix: Matrix, is_free: &[bool]) -> Option<Matrix> {
    const ROUNDING: f64 = 1e-11;
    for index in (0..matrix.len()).filter(|&index| !is_free[index]) {
        matrix[index].fill(0.0);
        matrix.iter_mut().for_each(|row| row[index] = 0.0);
    }
    let diagonal: Vec<f64> = (0..matrix.len()).map(|index| matrix[index][index]).collect();
    for index in (0..matrix.len()).filter(|&index| is_free[index]) {
        let mut pivot_row = std::mem::take(&mut matrix[index]);
        let pivot =
            Some(std::mem::replace(&mut pivot_row[index], 1.0)).filter(|&pivot| pivot > ROUNDING * diagonal[index])?;
        pivot_row.iter_mut().for_each(|value| *value /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[index]);
            add_times(row, -factor, &pivot_row);
        }
        matrix[index] = pivot_row;
    }
    Some(matrix)
}
