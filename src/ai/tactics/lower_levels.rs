//! How `easy` and `normal` use powers: without working anything out.

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};

use super::uses_of;
use crate::engine::{Action, Situation, Square};

/// `easy` remembers its powers on one turn in this many.
const EASY_FORGETS: u32 = 5;
/// `normal` takes the roomiest of this many places that come to mind.
const PLACES_CONSIDERED: usize = 4;

/// Any power that it can afford, in the place with most unknown squares of so many random ones.
fn any_power(situation: &Situation, places: usize, rng: &mut impl Rng) -> Option<Action> {
    let armed = situation.armed.iter().filter_map(|&ship| Some((ship, situation.own_rules.power(ship)?)));
    let (ship, power) = armed.filter(|(_, power)| power.cost <= situation.energy).choose(rng)?;
    let room = |action: &Action| {
        (action.demand(situation.own_rules, situation.known).squares() & situation.known.unknown()).len()
    };
    let uses = uses_of(ship, power, situation);
    uses.sample(rng, places).map(|&it| Action::Power(it)).filter(|it| room(it) > 0).max_by_key(room)
}

/// Now and then it uses a power, anywhere, and takes no notice of what that tells.
pub(in crate::ai) fn careless(situation: &Situation, rng: &mut impl Rng) -> Option<Action> {
    rng.random_ratio(1, EASY_FORGETS).then(|| any_power(situation, 1, rng))?
}

/// With no wounded ship to finish, it fires where a clue points, or else mostly uses a power.
pub(in crate::ai) fn casual(situation: &Situation, rng: &mut impl Rng) -> Option<Action> {
    let known = situation.known;
    if known.open_hits().with_neighbours().intersects(known.unknown()) {
        return None;
    }
    let richest = known.clues().max_by_key(|clue| 100 * usize::from(clue.ships) / clue.area.len());
    let wakes = known.wakes().map(|wake| wake.lane.squares(known.rules().board()));
    let mut leads = richest.map(|clue| clue.area).into_iter().chain(wakes);
    let lead: Option<Square> = leads.find_map(|area| (area & known.unknown()).iter().choose(rng));
    let follows = situation.shots == 1 && rng.random_ratio(2, 3);
    let shot = lead.filter(|_| follows).map(|square| Action::Fire(vec![square]));
    shot.or_else(|| rng.random_ratio(2, 3).then(|| any_power(situation, PLACES_CONSIDERED, rng))?)
}
