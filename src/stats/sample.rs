//! The mean of some numbers, and how sure it is.

/// Standard errors on either side of a mean that hold the truth 95 times in 100.
pub const Z_95: f64 = 1.959_963_984_540_054;

/// The chance that a normal variable lies below so many of its standard deviations.
pub fn normal_chance(deviations: f64) -> f64 {
    libm::erfc(-deviations / std::f64::consts::SQRT_2) / 2.0
}

/// A running mean and variance, by Welford's method so that equal numbers have a variance of exactly zero.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sample {
    count: f64,
    mean: f64,
    squared_deviations: f64,
}

impl Sample {
    pub fn add(&mut self, value: f64) {
        self.add_many(value, 1.0);
    }

    pub fn add_many(&mut self, value: f64, times: f64) {
        if times > 0.0 {
            let deviation = value - self.mean;
            self.count += times;
            self.mean += deviation * (times / self.count);
            self.squared_deviations += times * deviation * (value - self.mean);
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.add_many(other.mean, other.count);
        self.squared_deviations += other.squared_deviations;
    }

    pub fn count(&self) -> f64 {
        self.count
    }

    pub fn mean(&self) -> Option<f64> {
        (self.count > 0.0).then_some(self.mean)
    }

    /// The variance. Numbers that are all equal have none, since they say nothing about how much they could vary.
    pub fn variance(&self) -> Option<f64> {
        const ROUNDING: f64 = 1e-24;
        Some(self.squared_deviations / self.count).filter(|&variance| variance > ROUNDING)
    }

    pub fn standard_error(&self) -> Option<f64> {
        Some((self.variance()? / self.count).sqrt())
    }

    /// Half the 95% interval of the mean.
    pub fn margin(&self) -> Option<f64> {
        Some(Z_95 * self.standard_error()?)
    }
}
