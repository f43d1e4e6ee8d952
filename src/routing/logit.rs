//! Fits the weights of a choice among options, where an option's chance is the softmax of a
//! weighted sum of its terms.

use std::sync::atomic::AtomicBool;

use crate::learn::Cancelled;

const MOST_STEPS: usize = 25;
/// Options less likely than this are left out of the derivatives.
const UNLIKELY: f64 = 1e-4;

pub struct Choice<const N: usize> {
    pub options: Vec<[f32; N]>,
    pub chosen: usize,
    pub weight: f32,
}

/// What each weight is believed to be before any choice is seen: mean and standard deviation.
pub type Prior<const N: usize> = [(f32, f32); N];

/// The chance of each option.
pub fn chances<const N: usize>(weights: &[f32; N], options: &[[f32; N]]) -> Vec<f64> {
    let sum = |terms: &[f32; N]| {
        terms
            .iter()
            .zip(weights)
            .map(|(term, weight)| term * weight)
            .sum::<f32>()
    };
    let highest = options.iter().map(sum).fold(f32::MIN, f32::max);
    let mut chances: Vec<f64> = options
        .iter()
        .map(|terms| f64::from((sum(terms) - highest).max(-80.0).exp()))
        .collect();
    let total: f64 = chances.iter().sum();
    chances.iter_mut().for_each(|chance| *chance /= total);
    chances
}

/// The likeliest weights, by Newton's method.
pub fn fit<const N: usize>(
    choices: &[Choice<N>],
    prior: &Prior<N>,
    cancel: &AtomicBool,
) -> Result<[f32; N], Cancelled> {
    let mut best = prior.map(|(mean, _)| mean);
    let mut here = Slope::at(&best, choices, prior);
    let mut length = 1.0;
    for _ in 0..MOST_STEPS {
        Cancelled::check(cancel)?;
        let step = solve(here.curvature, here.gradient);
        let expected_gain: f64 = step
            .iter()
            .zip(here.gradient)
            .map(|(step, slope)| step * slope)
            .sum();
        if expected_gain < 0.01 {
            break;
        }
        let tried = std::array::from_fn(|i| best[i] - (length * step[i]) as f32);
        let there = Slope::at(&tried, choices, prior);
        if there.loss < here.loss {
            (best, here, length) = (tried, there, 1.0);
        } else {
            length /= 3.0;
        }
    }
    Ok(best)
}

/// The negative log posterior and its derivatives.
struct Slope<const N: usize> {
    loss: f64,
    gradient: [f64; N],
    curvature: [[f64; N]; N],
}

impl<const N: usize> Slope<N> {
    fn at(weights: &[f32; N], choices: &[Choice<N>], prior: &Prior<N>) -> Self {
        let mut slope = Self {
            loss: 0.0,
            gradient: [0.0; N],
            curvature: [[0.0; N]; N],
        };
        for (i, &(mean, deviation)) in prior.iter().enumerate() {
            let (offset, precision) = (f64::from(weights[i] - mean), f64::from(deviation).powi(-2));
            slope.loss += 0.5 * precision * offset * offset;
            slope.gradient[i] = precision * offset;
            slope.curvature[i][i] = precision;
        }
        for choice in choices {
            let (chances, weight) = (chances(weights, &choice.options), f64::from(choice.weight));
            slope.loss -= weight * chances[choice.chosen].ln();
            let mut mean = [0.0; N];
            for (terms, &chance) in choice
                .options
                .iter()
                .zip(&chances)
                .filter(|(_, chance)| **chance > UNLIKELY)
            {
                let gaps: [f64; N] =
                    std::array::from_fn(|i| f64::from(terms[i] - choice.options[choice.chosen][i]));
                add(&mut mean, chance, &gaps);
                slope.bend(weight * chance, &gaps);
            }
            add(&mut slope.gradient, weight, &mean);
            slope.bend(-weight, &mean);
        }
        slope
    }

    fn bend(&mut self, weight: f64, direction: &[f64; N]) {
        for (row, part) in self.curvature.iter_mut().zip(direction) {
            add(row, weight * part, direction);
        }
    }
}

fn add<const N: usize>(sum: &mut [f64; N], times: f64, vector: &[f64; N]) {
    sum.iter_mut()
        .zip(vector)
        .for_each(|(sum, part)| *sum += times * part);
}

/// Gauss-Jordan elimination. The prior makes `matrix` positive definite, so it needs no pivoting.
fn solve<const N: usize>(mut matrix: [[f64; N]; N], mut right: [f64; N]) -> [f64; N] {
    for pivot in 0..N {
        let pivot_row = matrix[pivot];
        for row in (0..N).filter(|&row| row != pivot) {
            let times = -matrix[row][pivot] / pivot_row[pivot];
            add(&mut matrix[row], times, &pivot_row);
            right[row] += times * right[pivot];
        }
    }
    std::array::from_fn(|i| right[i] / matrix[i][i])
}

#[cfg(test)]
mod tests {
    use super::*;

    const PRIOR: Prior<2> = [(5.0, 3.0), (1.5, 3.0)];

    #[test]
    fn the_weights_that_made_the_choices_are_found_again() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut choice = || {
            let options: Vec<_> = (0..4).map(|_| [random.f32(), random.f32()]).collect();
            let mut left = random.f64();
            let chosen = chances(&[2.0, -1.0], &options).iter().position(|chance| {
                left -= chance;
                left < 0.0
            });
            Choice {
                options,
                chosen: chosen.unwrap(),
                weight: 1.0,
            }
        };
        let choices: Vec<_> = (0..5000).map(|_| choice()).collect();
        let [a, b] = fit(&choices, &PRIOR, &AtomicBool::new(false)).unwrap();
        assert!((a - 2.0).abs() < 0.2 && (b + 1.0).abs() < 0.2, "{a} {b}");
    }

    #[test]
    fn without_choices_the_prior_stands() {
        assert_eq!(fit(&[], &PRIOR, &AtomicBool::new(false)), Ok([5.0, 1.5]));
    }
}
