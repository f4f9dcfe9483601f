//! Trust in rival theories, by Bayes' rule, with a door left open for an opponent who changes.

use crate::ai::maths::{exp, ln};

/// The chance, after each game, that the opponent starts afresh. It keeps every theory within a few games' evidence.
const CHANGE: f64 = 0.04;

/// The share of belief that each of some rival theories has.
#[derive(Debug, Clone)]
pub(super) struct Trust {
    priors: Vec<f64>,
    shares: Vec<f64>,
}

/// Weights in proportion to the exponentials of these, with a sum of 1.
pub(super) fn shares_of(logs: impl IntoIterator<Item = f64>) -> Vec<f64> {
    let logs: Vec<f64> = logs.into_iter().collect();
    let greatest = logs.iter().copied().fold(f64::MIN, f64::max);
    let total: f64 = logs.iter().map(|log| exp(log - greatest)).sum();
    logs.iter().map(|log| exp(log - greatest) / total).collect()
}

impl Trust {
    pub(super) fn new(priors: impl IntoIterator<Item = f64>) -> Self {
        let priors = shares_of(priors.into_iter().map(ln));
        Self { shares: priors.clone(), priors }
    }

    pub(super) fn shares(&self) -> impl Iterator<Item = f64> + Clone {
        self.shares.iter().copied()
    }

    /// Takes the logarithm of how likely each theory had made what happened.
    pub(super) fn update(&mut self, log_likelihoods: impl IntoIterator<Item = f64>) {
        let after = shares_of(self.shares().zip(log_likelihoods).map(|(share, log)| ln(share) + log));
        self.shares = after
            .iter()
            .zip(&self.priors)
            .map(|(after, prior)| (1.0 - CHANGE) * after + CHANGE * prior)
            .collect();
    }
}
