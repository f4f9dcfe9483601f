//! The count: list the places of all ships but three, and let the kernel count those three. It is exact,
//! unless a rough one is asked for, which gives the kernel only a sample of the listed layouts.

use super::cases::{Budget, Cases, Choice, Searched, each_layout, list_layouts};
use super::kernel::{LANES, Trio};
use super::{Precision, Tally};
use crate::engine::{Hull, ShipId, Tracking};

/// With more ships afloat than this, even the kernel leaves too many layouts to list.
const MOST_AFLOAT: usize = 5;
/// Far beyond what five ships can need, so that such a fleet is always counted.
const STEPS_FOR_A_SMALL_FLEET: u64 = 30_000_000;
/// The wrecks of a larger fleet can lie in very many ways, and its count must give up before anyone waits.
const STEPS_FOR_A_LARGE_FLEET: u64 = 1_000_000;
const STEPS_WITHOUT_KERNEL: u64 = 60_000;
/// Below this many ways for the last three ships, listing them is faster than the kernel.
const FEW_WAYS: usize = 300;
const STEPS_IN_A_LANE: usize = 100;
/// A rough count gives the kernel only about this many of a case's listed layouts, evenly spaced.
const ROUGH_BOARDS: usize = 400;
/// A prime, so that the layouts taken do not fall into step with the rows of the board.
const LONGEST_STRIDE: usize = 31;

/// `None` if counting would take too long.
pub(super) fn count(tracking: &Tracking, precision: Precision) -> Option<Tally> {
    let mut tally = Tally::new(tracking);
    let is_done = if tracking.rules().spec().touching && tracking.afloat().count() <= MOST_AFLOAT {
        let mut count =
            |case: &[Choice], budget: &mut Budget| count_case(case, tracking, precision, &mut tally, budget);
        let is_small = tracking.rules().ships().len() <= MOST_AFLOAT;
        let steps = if is_small { STEPS_FOR_A_SMALL_FLEET } else { STEPS_FOR_A_LARGE_FLEET };
        Cases::new(tracking).each(&mut Budget(steps), &mut count).is_ok()
    } else {
        list_layouts(tracking, STEPS_WITHOUT_KERNEL, |layout| tally.add(layout.iter().copied(), 1.0))
    };
    is_done.then_some(tally)
}

fn count_case(
    case: &[Choice],
    tracking: &Tracking,
    precision: Precision,
    tally: &mut Tally,
    budget: &mut Budget,
) -> Searched {
    let worth_kernel =
        |(_, trio): &(_, &[Choice; 3])| trio.iter().map(|it| it.places.len()).product::<usize>() > FEW_WAYS;
    let Some((listed, counted)) = case.split_last_chunk().filter(worth_kernel) else {
        return each_layout(case, budget, &mut |layout, _| {
            tally.add(layout.iter().copied(), 1.0);
            Ok(())
        });
    };
    let boards: usize = listed.iter().fold(1, |boards, it| it.places.len().saturating_mul(boards));
    let stride = match precision {
        Precision::Best => 1,
        Precision::Rough => boards.div_ceil(ROUGH_BOARDS).clamp(1, LONGEST_STRIDE),
    };
    match stride {
        1 => count_boards(listed, counted, |_| true, tally, budget),
        _ => sample_boards(listed, counted, stride, tracking, tally, budget),
    }
}

/// Counts around one in every `stride` layouts of the listed ships, and scales that up to them all.
fn sample_boards(
    listed: &[Choice],
    counted: &[Choice; 3],
    stride: usize,
    tracking: &Tracking,
    tally: &mut Tally,
    budget: &mut Budget,
) -> Searched {
    let [mut all, mut taken, mut found] = [(); 3].map(|()| Tally::new(tracking));
    let mut number = 0;
    let take = |layout: &[(ShipId, Hull)]| {
        let is_taken = number % stride == 0;
        number += 1;
        all.add(layout.iter().copied(), 1.0);
        if is_taken {
            taken.add(layout.iter().copied(), 1.0);
        }
        is_taken
    };
    count_boards(listed, counted, take, &mut found, budget)?;
    if found.layouts == 0.0 {
        return Ok(());
    }
    let scale = all.layouts / taken.layouts;
    tally.layouts += found.layouts * scale;
    places(counted).for_each(|place| tally[place] += found[place] * scale);
    // A listed place is scaled by its own share of the sample, so it gains nothing by being taken more often.
    for place in places(listed) {
        tally[place] += match taken[place] {
            0.0 => all[place] * found.layouts / taken.layouts,
            times => found[place] * (all[place] / times),
        };
    }
    Ok(())
}

fn places(choices: &[Choice]) -> impl Iterator<Item = (ShipId, Hull)> {
    choices.iter().flat_map(|choice| choice.places.iter().map(|place| (choice.ship, place.hull)))
}

/// Has the kernel count the ways for three ships around each layout of the listed ones that `take` accepts.
fn count_boards(
    listed: &[Choice],
    counted: &[Choice; 3],
    mut take: impl FnMut(&[(ShipId, Hull)]) -> bool,
    tally: &mut Tally,
    budget: &mut Budget,
) -> Searched {
    let mut trio = Trio::new(counted.map(|choice| choice.places.iter().map(|place| place.hull)));
    let mut batch: Vec<Vec<(ShipId, Hull)>> = vec![Vec::new(); LANES];
    let mut waiting = 0;
    let mut count_batch = |batch: &[Vec<(ShipId, Hull)>]| {
        let ways = trio.count(batch.iter().map(|layout| layout.iter().map(|&(_, hull)| hull)));
        for (layout, ways) in batch.iter().zip(ways) {
            tally.add(layout.iter().copied(), f64::from(ways));
        }
    };
    each_layout(listed, budget, &mut |layout, budget| {
        if !take(layout) {
            return Ok(());
        }
        layout.clone_into(&mut batch[waiting]);
        waiting = (waiting + 1) % LANES;
        if waiting == 0 {
            count_batch(&batch);
        }
        budget.spend(STEPS_IN_A_LANE)
    })?;
    if waiting > 0 {
        count_batch(&batch[..waiting]);
    }
    for (member, choice) in counted.iter().enumerate() {
        for place in choice.places {
            tally[(choice.ship, place.hull)] += trio.layouts_with(member, place.hull) as f64;
        }
    }
    Ok(())
}
