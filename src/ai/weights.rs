//! The weights of the expert's aim. They are data, in `assets/expert.toml`, which `fit.rs` writes.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::engine::{Rules, Sinking};

/// Rule sets whose search is alike.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub(super) enum Family {
    Touching,
    Apart,
    FirstHit,
}

impl Family {
    pub(super) fn of(rules: &Rules) -> Self {
        match rules.spec() {
            spec if spec.sinking == Sinking::FirstHit => Self::FirstHit,
            spec if spec.touching => Self::Touching,
            _ => Self::Apart,
        }
    }
}

/// The numbers that tune the expert's aim.
#[derive(Debug, Clone, PartialEq, Deserialize)]
pub(super) struct Weights {
    /// What a chance of hitting a wounded ship counts for, when the best search shot is worth 1. As that shot's
    /// worth falls so does this, but more slowly, by the next as a power.
    pub wounded: f64,
    pub wounded_falls: f64,
    /// A miss beside a wounded ship still helps the search, if it is on the pattern.
    pub wounded_off_pattern: f64,
    /// How much more a place counts for when even its best square is a poor one, since the search would otherwise
    /// reach it last.
    pub neglect: f64,
    /// What is left of a square's worth for each neighbour that is known or off the board.
    pub hemmed_in: f64,
    /// What a place's worth is multiplied by for each unknown square that its wreck would clear.
    pub clearing: f64,
    /// What is left of a square's worth for each wreck that is expected to clear it without a shot.
    pub cleared: f64,
    /// For a shortest ship afloat of 1, 2, 3 or more, and a ship that is 0, 1 or more longer: its worth, and what is
    /// left of that off every second, third and fourth diagonal.
    pub ships: [[[f64; 4]; 3]; 4],
}

static FITTED: LazyLock<BTreeMap<Family, Weights>> = LazyLock::new(|| {
    toml::from_str(include_str!("../../assets/expert.toml")).expect("the built-in weights are valid")
});

impl Weights {
    pub(super) fn for_rules(rules: &Rules) -> Self {
        FITTED[&Family::of(rules)].clone()
    }

    pub(super) fn of_ship(&self, length: u8, shortest: u8) -> [f64; 4] {
        self.ships[usize::from(shortest.clamp(1, 4)) - 1][usize::from(length.saturating_sub(shortest).min(2))]
    }
}
