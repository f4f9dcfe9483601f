//! Counts the ways to place three ships without listing them, on 16 boards at once.
//!
//! Two straight ships overlap in (shared squares − shared joints between squares) = 0 or 1, and three that
//! overlap in pairs share a square. So for ship x on hull p, with the other two ships y and z,
//!
//! ```text
//! ways(p) = (Ny − Oy(p)) · (Nz − Oz(p))                    y and z each clear of p
//!         − Σ Oz(q) over all q of y                        less the pairs that overlap each other,
//!         + Σ Oz(q) over the q of y that overlap p         giving back those already left out,
//!         + Σ Oy(r) over the r of z that overlap p
//!         − pairs (q, r) that share a square with p and each other
//! ```
//!
//! where Ny is the number of places for y, and Oy(p) is how many of them overlap p. Every term is a
//! running sum along a row or a column. `ways(p)` is at most 180², so sums may wrap in 16 bits and still
//! come out right.
//!
//! The lanes of a vector are different boards, never neighbouring squares, so the compiler needs no
//! shuffles and the same plain code is fast with any vector width.

use std::array::from_fn;
use std::ops::{Add, BitAnd, Mul, Shr, Sub};

use multiversion::multiversion;

use crate::engine::{Hull, MAX_SIZE, Orientation};

pub(super) const LANES: usize = 16;
const SIDE: usize = MAX_SIZE as usize;
/// The ten rows, and then the ten columns.
const LINES: usize = 2 * SIDE;

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Lanes([u16; LANES]);

const ZERO: Lanes = Lanes([0; LANES]);

macro_rules! lane_by_lane {
    ($($operator:ident $method:ident $scalar:ident),*) => {$(
        impl $operator for Lanes {
            type Output = Self;
            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for lane in 0..LANES {
                    self.0[lane] = self.0[lane].$scalar(other.0[lane]);
                }
                self
            }
        }
    )*};
}
lane_by_lane!(Add add wrapping_add, Sub sub wrapping_sub, Mul mul wrapping_mul, BitAnd bitand bitand);

impl Shr<usize> for Lanes {
    type Output = Self;
    #[inline(always)]
    fn shr(mut self, bits: usize) -> Self {
        for lane in &mut self.0 {
            *lane >>= bits;
        }
        self
    }
}

/// A value for each square of a line.
type Line = [Lanes; SIDE];
type Totals = [u32; LANES];

/// The hulls that one ship may take: for each line, a bit for each square on which one starts.
#[derive(Clone, Copy, PartialEq)]
struct Allowed {
    length: usize,
    starts: [u16; LINES],
}

#[derive(Default)]
struct Member {
    /// 1 where the ship can start on a board, and 0 where it cannot.
    fits: [Line; LINES],
    /// How many of its hulls along a line cover each square.
    cover: [Line; LINES],
    /// The terms of `ways` that come from a hull's own line.
    partial: [Line; LINES],
    /// What each square adds to the `ways` of a hull that crosses the line there.
    crossing: [Line; LINES],
    /// `ways`, summed over all batches so far.
    sums: [[Totals; SIDE]; LINES],
}

/// Three ships to count, and the running totals of where each lies.
pub(super) struct Trio {
    allowed: [Allowed; 3],
    members: Vec<Member>,
    /// For each ship, the first that has the very same hulls. Only that one's figures are worked out.
    twin: [usize; 3],
}

fn line_and_start(hull: Hull) -> (usize, usize) {
    let (row, column) = (usize::from(hull.origin().row()), usize::from(hull.origin().column()));
    match hull.orientation() {
        Orientation::Across => (row, column),
        Orientation::Down => (SIDE + column, row),
    }
}

/// The line that crosses `line` at `position`, and the position along it of the square that they share.
#[inline(always)]
fn crossing(line: usize, position: usize) -> (usize, usize) {
    if line < SIDE { (SIDE + position, line) } else { (position, line - SIDE) }
}

impl Trio {
    pub(super) fn new(ships: [impl Iterator<Item = Hull>; 3]) -> Self {
        let allowed = ships.map(|hulls| {
            let mut allowed = Allowed { length: 1, starts: [0; LINES] };
            for hull in hulls {
                let (line, start) = line_and_start(hull);
                allowed.length = hull.length().into();
                allowed.starts[line] |= 1 << start;
            }
            allowed
        });
        let twin =
            from_fn(|ship| (0..ship).find(|&earlier| allowed[earlier] == allowed[ship]).unwrap_or(ship));
        let distinct = twin.into_iter().max().unwrap_or(0) + 1;
        Self { allowed, members: (0..distinct).map(|_| Member::default()).collect(), twin }
    }

    /// For up to [`LANES`] boards, each given by the hulls already on it, the ways to add the three ships.
    pub(super) fn count(
        &mut self,
        boards: impl ExactSizeIterator<Item = impl Iterator<Item = Hull>>,
    ) -> Totals {
        let mut free = [Lanes(from_fn(|lane| if lane < boards.len() { u16::MAX } else { 0 })); LINES];
        for (lane, hulls) in boards.enumerate() {
            for hull in hulls {
                let ((line, start), length) = (line_and_start(hull), usize::from(hull.length()));
                free[line].0[lane] &= !(((1 << length) - 1) << start);
                let (first_crossed, position) = crossing(line, start);
                for crossed in &mut free[first_crossed..first_crossed + length] {
                    crossed.0[lane] &= !(1 << position);
                }
            }
        }
        count_boards(self, &free)
    }

    /// In how many of the layouts counted so far this one of the three ships lies on `hull`.
    pub(super) fn layouts_with(&self, ship: usize, hull: Hull) -> u64 {
        let (line, start) = line_and_start(hull);
        self.members[self.twin[ship]].sums[line][start].iter().map(|&sum| u64::from(sum)).sum()
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn count_boards(trio: &mut Trio, free: &[Lanes; LINES]) -> Totals {
    let twin = trio.twin;
    let distinct = || (0..3).filter(move |&ship| twin[ship] == ship);
    let mut places = [ZERO; 3];
    for ship in distinct() {
        places[ship] = find_places(&trio.allowed[ship], free, &mut trio.members[ship]);
    }
    let mut overlapping_pairs = [ZERO; 3];
    let mut profiles = [Profile::default(); 3];
    for line in 0..LINES {
        for ship in distinct() {
            profiles[ship].measure(&trio.members[ship], trio.allowed[ship].length, line);
        }
        for ship in distinct() {
            let [y, z] = [twin[(ship + 1) % 3], twin[(ship + 2) % 3]];
            let (member, length) = (&mut trio.members[ship], trio.allowed[ship].length);
            let pairs = sum_line(member, length, line, [&profiles[y], &profiles[z]], [places[y], places[z]]);
            overlapping_pairs[ship] = overlapping_pairs[ship] + pairs;
        }
    }
    let mut totals = [0; LANES];
    for ship in distinct() {
        totals = add_crossings(&mut trio.members[ship], trio.allowed[ship].length, overlapping_pairs[ship]);
    }
    totals
}

/// Fills in `fits` and `cover`, and returns the number of places.
#[inline(always)]
fn find_places(allowed: &Allowed, free: &[Lanes; LINES], member: &mut Member) -> Lanes {
    let mut places = ZERO;
    for (line, &free) in free.iter().enumerate() {
        let (mut starts, mut ahead) = (Lanes([allowed.starts[line]; LANES]), free);
        for _ in 0..allowed.length {
            starts = starts & ahead;
            ahead = ahead >> 1;
        }
        let mut running = ZERO;
        for position in 0..SIDE {
            let fits = (starts >> position) & Lanes([1; LANES]);
            member.fits[line][position] = fits;
            places = places + fits;
            running = running + fits;
            if position >= allowed.length {
                running = running - member.fits[line][position - allowed.length];
            }
            member.cover[line][position] = running;
        }
    }
    places
}

/// How one ship's places meet one line.
#[derive(Clone, Copy, Default)]
struct Profile {
    length: usize,
    fits: Line,
    /// The hulls on each square, and on the joint after it.
    squares: Line,
    joints: Line,
    /// Squares less joints, summed up to just before and just through each square. The hulls that overlap
    /// a run from `first` to `last` number `through[last] - before[first]`.
    before: Line,
    through: Line,
}

impl Profile {
    #[inline(always)]
    fn measure(&mut self, member: &Member, length: usize, line: usize) {
        self.length = length;
        self.fits = member.fits[line];
        let mut running = ZERO;
        for position in 0..SIDE {
            let (other_line, other_position) = crossing(line, position);
            let along = member.cover[line][position];
            let ending = if position + 1 >= length { self.fits[position + 1 - length] } else { ZERO };
            self.squares[position] = along + member.cover[other_line][other_position];
            self.joints[position] = along - ending;
            self.before[position] = running;
            self.through[position] = running + self.squares[position];
            running = self.through[position] - self.joints[position];
        }
    }

    /// For each hull of this ship along the line, how many places of `other` overlap it. They are added
    /// to `starting` and `ending` at the hull's two ends, and their sum is returned.
    #[inline(always)]
    fn add_overlaps(&self, other: &Self, starting: &mut Line, ending: &mut Line) -> Lanes {
        let mut sum = ZERO;
        for (first, last) in (self.length - 1..SIDE).enumerate() {
            let overlaps = self.fits[first] * (other.through[last] - other.before[first]);
            starting[first] = starting[first] + overlaps;
            ending[last] = ending[last] + overlaps;
            sum = sum + overlaps;
        }
        sum
    }
}

/// Fills in `partial` and `crossing` for one line. Returns the overlapping pairs whose `y` lies along it.
#[inline(always)]
fn sum_line(
    member: &mut Member,
    length: usize,
    line: usize,
    [y, z]: [&Profile; 2],
    places: [Lanes; 2],
) -> Lanes {
    let (mut starting, mut ending) = ([ZERO; SIDE], [ZERO; SIDE]);
    let pairs = y.add_overlaps(z, &mut starting, &mut ending);
    z.add_overlaps(y, &mut starting, &mut ending);
    let (mut before, mut through) = ([ZERO; SIDE], [ZERO; SIDE]);
    let (mut on_joint, mut running) = (ZERO, ZERO);
    for position in 0..SIDE {
        let on_square = on_joint + starting[position];
        on_joint = on_square - ending[position];
        member.crossing[line][position] = on_square;
        before[position] = running;
        through[position] = running + on_square - y.squares[position] * z.squares[position];
        running = through[position] - on_joint + y.joints[position] * z.joints[position];
    }
    for (first, last) in (length - 1..SIDE).enumerate() {
        let clear_y = places[0] - y.through[last] + y.before[first];
        let clear_z = places[1] - z.through[last] + z.before[first];
        member.partial[line][first] = clear_y * clear_z + through[last] - before[first];
    }
    pairs
}

/// Completes `ways` for every hull, adds it to `sums`, and returns each board's total.
#[inline(always)]
fn add_crossings(member: &mut Member, length: usize, overlapping_pairs: Lanes) -> Totals {
    let mut totals = [0; LANES];
    for line in 0..LINES {
        let mut before = [ZERO; SIDE + 1];
        for position in 0..SIDE {
            let (other_line, other_position) = crossing(line, position);
            before[position + 1] = before[position] + member.crossing[other_line][other_position];
        }
        for (first, end) in (length..=SIDE).enumerate() {
            let ways = member.partial[line][first] + before[end] - before[first] - overlapping_pairs;
            let ways = ways * member.fits[line][first];
            for (lane, total) in totals.iter_mut().enumerate() {
                member.sums[line][first][lane] += u32::from(ways.0[lane]);
                *total += u32::from(ways.0[lane]);
            }
        }
    }
    totals
}
