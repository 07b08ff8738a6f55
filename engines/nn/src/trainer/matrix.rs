//! The little linear algebra that [`soap`](super::soap) needs. Every tier gives the same bits.

use std::iter::zip;

use gamehouse_core::platform::cpu::with_widest_vectors;

use super::strip::{LANES, Strip, add_product, lanes};

/// Both sizes are multiples of [`LANES`]. The columns are cut into bands a strip wide, which are stored one after another.
#[derive(Clone)]
pub struct Matrix {
    rows: usize,
    strips: Vec<Strip>,
}

impl Matrix {
    pub fn zeroed(rows: usize, columns: usize) -> Self {
        assert!(rows.is_multiple_of(LANES) && columns.is_multiple_of(LANES));
        Self { rows, strips: vec![Strip::ZERO; rows * columns / LANES] }
    }

    pub fn identity(size: usize) -> Self {
        let mut identity = Self::zeroed(size, size);
        for index in 0..size {
            identity.band_mut(index / LANES)[index].0[index % LANES] = 1.0;
        }
        identity
    }

    pub fn columns(&self) -> usize {
        self.strips.len() / self.rows * LANES
    }

    /// A strip for each row.
    #[inline(always)]
    pub fn band(&self, band: usize) -> &[Strip] {
        &self.strips[band * self.rows..][..self.rows]
    }

    #[inline(always)]
    pub fn band_mut(&mut self, band: usize) -> &mut [Strip] {
        &mut self.strips[band * self.rows..][..self.rows]
    }

    pub fn values(&self) -> &[f32] {
        bytemuck::cast_slice(&self.strips)
    }

    pub fn values_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(&mut self.strips)
    }

    pub fn at(&self, row: usize, column: usize) -> f32 {
        self.band(column / LANES)[row].0[column % LANES]
    }

    pub fn trace(&self) -> f32 {
        (0..self.rows).map(|index| self.at(index, index)).sum()
    }

    pub fn transposed(&self) -> Self {
        let mut turned = Self::zeroed(self.columns(), self.rows);
        for band in 0..self.columns() / LANES {
            for (turned_band, square) in self.band(band).as_chunks::<LANES>().0.iter().enumerate() {
                for (column, strip) in turned.band_mut(turned_band)[band * LANES..][..LANES].iter_mut().enumerate() {
                    strip.0 = lanes(|row| square[row].0[column]);
                }
            }
        }
        turned
    }

    /// The transpose of this matrix times another, which is the one product that reads both in order.
    pub fn transposed_times(&self, other: &Self) -> Self {
        /// So many rows of two bands fit the processor's first cache.
        const DEPTH: usize = 96;
        assert_eq!(self.rows, other.rows);
        let mut product = Self::zeroed(self.columns(), other.columns());
        with_widest_vectors(
            #[inline(always)]
            || {
                for first in (0..self.rows).step_by(DEPTH) {
                    let rows = first..self.rows.min(first + DEPTH);
                    for band in 0..other.columns() / LANES {
                        let squares = product.band_mut(band).as_chunks_mut::<LANES>().0;
                        for (own_band, square) in squares.iter_mut().enumerate() {
                            let lefts = self.band(own_band)[rows.clone()].as_chunks::<LANES>().0;
                            for (left, right) in zip(lefts, other.band(band)[rows.clone()].as_chunks::<LANES>().0) {
                                add_product(square, |column, row| left[row].0[column], right);
                            }
                        }
                    }
                }
            },
        );
        product
    }

    /// Makes the columns orthonormal, from left to right, by the modified Gram-Schmidt process.
    pub fn orthonormalise(&mut self) {
        let mut done: Vec<Vec<f32>> = Vec::new();
        with_widest_vectors(
            #[inline(always)]
            || {
                for band in self.strips.chunks_mut(self.rows) {
                    for unit in &done {
                        take_out(band, unit);
                    }
                    let first = done.len();
                    for lane in 0..LANES {
                        let length = band.iter().map(|strip| strip.0[lane] * strip.0[lane]).sum::<f32>().sqrt();
                        let unit: Vec<f32> = band.iter().map(|strip| strip.0[lane] / length).collect();
                        take_out(band, &unit);
                        done.push(unit);
                    }
                    for (row, strip) in band.iter_mut().enumerate() {
                        strip.0 = lanes(|lane| done[first + lane][row]);
                    }
                }
            },
        );
    }
}

/// Takes a unit vector's share out of each column of a band.
#[inline(always)]
fn take_out(band: &mut [Strip], unit: &[f32]) {
    // Two sums halve the wait for each addition.
    let (mut shares, mut odd_shares) = (Strip::ZERO, Strip::ZERO);
    for (strips, parts) in zip(band.as_chunks::<2>().0, unit.as_chunks::<2>().0) {
        shares.add_times(parts[0], &strips[0]);
        odd_shares.add_times(parts[1], &strips[1]);
    }
    shares.add(&odd_shares);
    for (strip, &part) in zip(band, unit) {
        // Or the compiler would take one lane of many strips at a time, which is ten times as slow.
        strip.add_times(std::hint::black_box(-part), &shares);
    }
}

#[cfg(test)]
mod tests {
    use gamehouse_core::Random;

    use super::*;

    fn random(rows: usize, columns: usize) -> Matrix {
        let (mut matrix, mut random) = (Matrix::zeroed(rows, columns), Random::new(columns as u64));
        matrix.values_mut().fill_with(|| random.fraction() as f32 - 0.5);
        matrix
    }

    #[test]
    fn a_product_is_the_sums_over_the_shared_rows() {
        let (left, right) = (random(128, 64), random(128, 96));
        let product = left.transposed_times(&right).transposed();
        for (row, column) in [(0, 0), (95, 63), (33, 7), (70, 40)] {
            let sum: f32 = (0..128).map(|shared| right.at(shared, row) * left.at(shared, column)).sum();
            assert!((product.at(row, column) - sum).abs() < 1e-5);
        }
    }

    #[test]
    fn orthonormal_columns_multiply_to_the_identity() {
        let mut matrix = random(96, 96);
        matrix.orthonormalise();
        let product = matrix.transposed_times(&matrix);
        assert!(zip(product.values(), Matrix::identity(96).values()).all(|(found, due)| (found - due).abs() < 1e-3));
    }
}
