//! Why one square was worse than another, in words that a child could use.

use serde::{Deserialize, Serialize};

use crate::engine::{Hull, Square, Squares, Tracking};
use crate::text::counted;

/// A habit of good shooting. They are in the order in which they are taught.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Idea {
    Wounded,
    Line,
    Side,
    Gap,
    Checkerboard,
    OpenWater,
}

impl Idea {
    pub(crate) const ALL: [Self; 6] =
        [Self::Wounded, Self::Line, Self::Side, Self::Gap, Self::Checkerboard, Self::OpenWater];

    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Wounded => "Finish the wounded",
            Self::Line => "Follow the line",
            Self::Side => "Pick the roomy side",
            Self::Gap => "Skip small gaps",
            Self::Checkerboard => "Use a checkerboard",
            Self::OpenWater => "Search open water",
        }
    }

    pub(crate) fn advice(self) -> &'static str {
        match self {
            Self::Wounded => "After a hit, try the squares beside it until the ship sinks.",
            Self::Line => "When hits lie in a line, fire at an end of that line.",
            Self::Side => "Beside a hit, first try the side where a ship has most room.",
            Self::Gap => "Check which ships are left, and skip the gaps that they do not fit in.",
            Self::Checkerboard => "Do not fire next to a miss. A checkerboard finds ships in half the shots.",
            Self::OpenWater => "Search where the ships that are left have most room.",
        }
    }

    /// The idea that leads to the best square of a position.
    pub(super) fn behind(known: &Tracking, best: Square) -> Self {
        let (beside_hits, places) = (beside_hits(known), places(known));
        let dead = known.unknown() - places.iter().copied().collect::<Squares>();
        let ways_beside = || beside_hits.iter().map(|square| ways(&places, square, known.open_hits()));
        match known.afloat().count() {
            _ if line_ending_at(known, best).is_some() => Self::Line,
            _ if beside_hits.contains(best)
                && ways_beside().min().map(|fewest| 2 * fewest) < ways_beside().max() =>
            {
                Self::Side
            }
            _ if beside_hits.contains(best) => Self::Wounded,
            _ if 4 * dead.len() >= known.unknown().len() => Self::Gap,
            1 if !is_beside_miss(known, best) => Self::Checkerboard,
            _ => Self::OpenWater,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reason {
    Repeated,
    /// Two hits in a line, which the best square extends.
    Line([Square; 2]),
    Wounded,
    /// In how many ways a wounded ship can reach the square that was chosen, and the best.
    Side([usize; 2]),
    Gap,
    BesideShip,
    BesideMiss,
    /// In how many ways the ships afloat fit on each.
    Cramped([usize; 2]),
    /// Only the count of whole fleets tells the two apart.
    Crowded,
}

/// The squares of each place that a ship afloat can have.
fn places(known: &Tracking) -> Vec<Squares> {
    let wrecks = known.hits() - known.open_hits();
    known
        .afloat()
        .flat_map(|ship| known.places(ship))
        .map(Hull::area)
        .filter(|area| !area.intersects(wrecks))
        .collect()
}

/// The places on `square` that also lie on one of `hits`, if any are given.
fn ways(places: &[Squares], square: Square, hits: Squares) -> usize {
    places.iter().filter(|area| area.contains(square) && (hits.is_empty() || area.intersects(hits))).count()
}

fn beside_hits(known: &Tracking) -> Squares {
    let has_wounds = known.rules().has_ships();
    if has_wounds { known.open_hits().with_neighbours() & known.unknown() } else { Squares::NONE }
}

fn is_beside_miss(known: &Tracking, square: Square) -> bool {
    Squares::from(square).with_neighbours().intersects(known.fired() - known.hits())
}

fn line_ending_at(known: &Tracking, square: Square) -> Option<[Square; 2]> {
    let (board, hits) = (known.rules().board(), known.open_hits());
    let hit_at = |way, distance| board.step(square, way, distance).filter(|&it| hits.contains(it));
    let line =
        crate::engine::Direction::ALL.into_iter().find_map(|way| Some([hit_at(way, 2)?, hit_at(way, 1)?]));
    line.filter(|_| known.rules().has_ships())
}

impl Reason {
    /// For a square whose chance was clearly below that of `best`.
    pub(crate) fn against(known: &Tracking, chosen: Square, best: Square) -> Self {
        let (rules, places, beside_hits) = (known.rules(), places(known), beside_hits(known));
        let anywhere = [chosen, best].map(|square| ways(&places, square, Squares::NONE));
        let wounded = [chosen, best].map(|square| ways(&places, square, known.open_hits()));
        let has_no_boats = known.afloat().all(|ship| rules.ship_length(ship) > 1);
        match line_ending_at(known, best) {
            _ if (known.fired() | known.hits()).contains(chosen) => Self::Repeated,
            _ if anywhere[0] == 0 && rules.claim(chosen.into()).intersects(known.hits()) => Self::BesideShip,
            Some(line) if line_ending_at(known, chosen).is_none() => Self::Line(line),
            _ if beside_hits.contains(best) && !beside_hits.contains(chosen) => Self::Wounded,
            _ if anywhere[0] == 0 => Self::Gap,
            _ if beside_hits.contains(best) && wounded[0] < wounded[1] => Self::Side(wounded),
            _ if !beside_hits.is_empty() => Self::Crowded,
            _ if has_no_boats && is_beside_miss(known, chosen) && !is_beside_miss(known, best) => {
                Self::BesideMiss
            }
            _ if anywhere[0] < anywhere[1] => Self::Cramped(anywhere),
            _ => Self::Crowded,
        }
    }

    pub(crate) fn idea(self) -> Idea {
        match self {
            Self::Line(_) => Idea::Line,
            Self::Wounded => Idea::Wounded,
            Self::Side(_) => Idea::Side,
            Self::Repeated | Self::Gap | Self::BesideShip => Idea::Gap,
            Self::BesideMiss => Idea::Checkerboard,
            Self::Cramped(_) | Self::Crowded => Idea::OpenWater,
        }
    }

    pub(crate) fn words(self, known: &Tracking, best: Square) -> String {
        let rules = known.rules();
        let best = rules.square_name(best);
        let shortest = known.afloat().min_by_key(|&ship| rules.ship_length(ship));
        let (name, length) =
            shortest.map_or(("ship", 0), |ship| (rules.ship_name(ship), rules.ship_length(ship)));
        match self {
            Self::Repeated => "That square was known already.".into(),
            Self::Line(hits) => {
                let [far, near] = hits.map(|hit| rules.square_name(hit));
                format!(
                    "The hits at {far} and {near} lie in a line, and that shot did not extend it. {best} does."
                )
            }
            Self::Wounded => format!(
                "A wounded ship was still afloat, and that shot walked away from it. {best} is beside a hit."
            ),
            Self::Side([chosen, other]) => {
                format!(
                    "The wounded ship can reach that square in only {}, and {best} in {other}.",
                    counted(chosen, "way")
                )
            }
            Self::Gap => format!(
                "No ship that is left fits in that gap. Even the {name} needs {}.",
                counted(length.into(), "square")
            ),
            Self::BesideShip => {
                "A ship there would touch another, and under these rules ships never touch.".into()
            }
            Self::BesideMiss => format!(
                "That square is next to a miss. Leaving gaps, as on a checkerboard, finds the {name} sooner."
            ),
            Self::Cramped([chosen, other]) => {
                format!(
                    "The ships that are left fit on that square in only {}, and on {best} in {other}.",
                    counted(chosen, "way")
                )
            }
            Self::Crowded => format!(
                "A ship there would leave the rest of the fleet hard to fit. One on {best} would not."
            ),
        }
    }
}
