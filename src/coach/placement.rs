//! What a finished game says about a player's own placement.

use crate::ai::{Cover, CoverScale};
use crate::engine::{Fleet, Game, Player, Squares};

/// `attacker` is the one who fired at the fleet.
pub(crate) fn placement_advice(fleet: &Fleet, game: &Game, attacker: Player) -> Option<String> {
    let rules = Some(fleet.rules()).filter(|rules| rules.has_ships())?;
    let mut hit = Squares::NONE;
    for square in game.shots(attacker).map(|shot| shot.square) {
        let Some((ship, hull)) = fleet.ships().find(|(_, hull)| hull.area().contains(square)) else {
            continue;
        };
        let is_wounded_neighbour =
            |area: Squares| (area & hit).with_neighbours().contains(square) && !area.is_within(hit);
        let giveaway = fleet.ships().find(|(_, other)| is_wounded_neighbour(other.area()));
        if let Some((neighbour, _)) = giveaway.filter(|_| !hull.area().intersects(hit)) {
            let [found, wounded] = [ship, neighbour].map(|ship| rules.ship_name(ship));
            return Some(format!(
                "Hiding: the {found} was found beside the wounded {wounded}. Keep ships apart."
            ));
        }
        hit |= square.into();
    }
    Some(
        match CoverScale::new(rules)?.cover(fleet) {
            Cover::Exposed => {
                "Hiding: exposed. That fleet lay where the odds are high. Move a ship or two to the edge."
            }
            Cover::Ordinary => {
                "Hiding: fairly hidden. The shortest ship is the hardest to find, so give it the quietest spot."
            }
            Cover::WellHidden => {
                "Hiding: well hidden. That fleet lay where the odds are low. Vary it, or the expert will learn it."
            }
        }
        .into(),
    )
}
