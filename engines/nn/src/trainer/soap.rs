//! SOAP (Vyas and others, 2024): Adam in the eigenbases of a layer's gradient, one for its inputs and one for its units.
//!
//! A board's inputs are strongly correlated, so plain Adam crawls along most directions. These bases undo that.

use std::iter::zip;

use gamehouse_core::platform::cpu::with_widest_vectors;

use super::matrix::Matrix;

/// The running means of the gradient and of its square keep these shares of themselves at each step.
const BETA_1: f32 = 0.9;
const BETA_2: f32 = 0.98;
const COVARIANCE_BETA: f32 = 0.95;
/// The bases turn slowly, and are costly to follow. At first they are followed at each step.
const STEPS_BETWEEN_SAMPLES: u32 = 4;
const STEPS_BETWEEN_TURNS: u32 = 32;
const FIRST_STEPS: u32 = 8;
/// The share of a covariance's trace that is added to each eigenvalue, which keeps the bases orthogonal in `f32`.
const RIDGE: f32 = 1e-6;
/// Directions whose gradients are below this share of the mean are mostly noise, and are followed less.
const DAMPING: f32 = 0.03;

/// Keeps the numbers of an input that never occurs out of the slow subnormal range.
const FLOOR: f32 = 1e-13;

/// The inputs or the units of a layer.
struct Side {
    covariance: Matrix,
    /// Its eigenvectors, as columns and as rows.
    basis: Matrix,
    inverse: Matrix,
}

impl Side {
    fn new(size: usize) -> Self {
        Self { covariance: Matrix::zeroed(size, size), basis: Matrix::identity(size), inverse: Matrix::identity(size) }
    }

    /// Takes in a gradient that has this side as its columns.
    fn sample(&mut self, gradient: &Matrix) {
        let product = gradient.transposed_times(gradient);
        for (mean, &new) in zip(self.covariance.values_mut(), product.values()) {
            *mean += (1.0 - COVARIANCE_BETA) * (new + FLOOR - *mean);
        }
    }

    /// One step of the power iteration.
    fn turn(&mut self) {
        let mut turned = self.covariance.transposed_times(&self.basis);
        let ridge = RIDGE * self.covariance.trace();
        for (new, old) in zip(turned.values_mut(), self.basis.values()) {
            *new += ridge * old + FLOOR;
        }
        turned.orthonormalise();
        (self.inverse, self.basis) = (turned.transposed(), turned);
    }
}

/// The optimiser of one layer.
pub struct Soap {
    inputs: Side,
    units: Side,
    /// The running means of the gradient and of its square, in the bases.
    means: Matrix,
    squares: Matrix,
    /// A float, like all else that a checkpoint keeps.
    steps: f32,
}

impl Soap {
    pub fn new(inputs: usize, units: usize) -> Self {
        let moments = Matrix::zeroed(inputs, units);
        Self {
            inputs: Side::new(inputs),
            units: Side::new(units),
            means: moments.clone(),
            squares: moments,
            steps: 0.0,
        }
    }

    pub fn state(&mut self) -> Vec<&mut [f32]> {
        let mut state = vec![self.means.values_mut(), self.squares.values_mut(), std::slice::from_mut(&mut self.steps)];
        for side in [&mut self.inputs, &mut self.units] {
            state.extend([side.covariance.values_mut(), side.basis.values_mut(), side.inverse.values_mut()]);
        }
        state
    }

    /// The way up the gradient, with a row for each input and entries of about 1 at most.
    pub fn direction(&mut self, mut gradient: Matrix) -> Matrix {
        // Each gradient counts alike, or the huge first ones would hold all later steps back.
        let length = gradient.values().iter().map(|slope| slope * slope).sum::<f32>().sqrt().max(FLOOR);
        for slope in gradient.values_mut() {
            *slope = *slope / length + FLOOR;
        }
        self.follow(&gradient);
        self.steps += 1.0;
        let mut rotated = self.rotated(&gradient);
        // Until there are enough steps to forget any, these are plain means. While the bases still swing, old squares mislead.
        let share = |beta: f32| (1.0 - beta).max(1.0 / self.steps);
        let mean_share = share(BETA_1);
        let square_share = if self.steps <= FIRST_STEPS as f32 { 0.5 } else { share(BETA_2) };
        let floor = DAMPING / (rotated.values().len() as f32).sqrt();
        let moments = zip(self.means.values_mut(), self.squares.values_mut());
        with_widest_vectors(
            #[inline(always)]
            || {
                for (slope, (mean, square)) in zip(rotated.values_mut(), moments) {
                    *mean += mean_share * (*slope + FLOOR - *mean);
                    *square += square_share * (*slope * *slope + floor * floor - *square);
                    *slope = *mean / square.sqrt();
                }
            },
        );
        self.restored(&rotated)
    }

    fn follow(&mut self, gradient: &Matrix) {
        let steps = self.steps as u32;
        if steps < FIRST_STEPS || steps.is_multiple_of(STEPS_BETWEEN_SAMPLES) {
            self.inputs.sample(&gradient.transposed());
            self.units.sample(gradient);
        }
        if steps < FIRST_STEPS || steps.is_multiple_of(STEPS_BETWEEN_TURNS) {
            let means = self.restored(&self.means);
            self.inputs.turn();
            self.units.turn();
            self.means = self.rotated(&means);
        }
    }

    fn rotated(&self, matrix: &Matrix) -> Matrix {
        matrix.transposed_times(&self.inputs.basis).transposed_times(&self.units.basis)
    }

    fn restored(&self, matrix: &Matrix) -> Matrix {
        matrix.transposed_times(&self.inputs.inverse).transposed_times(&self.units.inverse)
    }
}
