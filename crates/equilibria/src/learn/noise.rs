//! Seeded randomness: a stream for each use in each trial, and normal noise.

use fastrand::Rng;

/// What a trial draws at random.
#[derive(Clone, Copy)]
pub(super) enum Draw {
    Game = 1,
    Start,
    Noise,
}

impl Draw {
    /// The seed of this draw in one `trial`. It is the same for every learner, so that all meet
    /// the same luck, and it does not depend on which thread asks.
    pub(super) fn seed(self, seed: u64, trial: u64) -> u64 {
        let mix = |state: u64, word: u64| Rng::with_seed(state ^ word).u64(..);
        [seed, self as u64, trial].into_iter().fold(0, mix)
    }
}

/// Adds independent normal noise to `values`, two at a time by Marsaglia's polar method.
pub(super) fn add_noise(values: &mut [f64], deviation: f64, rng: &mut Rng) {
    for pair in values.chunks_mut(2) {
        let (point, square) = loop {
            let point = [(); 2].map(|()| rng.i64(..) as f64 / i64::MAX as f64);
            let square = point[0] * point[0] + point[1] * point[1];
            if 0.0 < square && square < 1.0 {
                break (point, square);
            }
        };
        let stretch = deviation * (-2.0 * square.ln() / square).sqrt();
        pair.iter_mut().zip(point).for_each(|(value, x)| *value += stretch * x);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn noise_has_the_moments_of_independent_normals() {
        let mut values = vec![0.0; 400_001];
        add_noise(&mut values, 3.0, &mut Rng::with_seed(1));
        let mean = |f: &dyn Fn(&[f64]) -> f64| values.windows(2).map(f).sum::<f64>() / 4e5;
        for (power, moment, error) in
            [(1, 0.0, 0.01), (2, 1.0, 0.01), (3, 0.0, 0.03), (4, 3.0, 0.08)]
        {
            assert!((mean(&|v| (v[0] / 3.0).powi(power)) - moment).abs() < error, "{power}");
        }
        assert!(mean(&|v| v[0] * v[1] / 9.0).abs() < 0.01);
        assert_ne!(values.last(), Some(&0.0));
    }
}
