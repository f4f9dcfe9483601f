//! The pencil puzzle: counts for the rows and columns, a few given squares, and one fleet that fits them.

mod attempt;
#[cfg(feature = "game")]
mod daily;
#[cfg(feature = "game")]
mod generator;
#[cfg(feature = "game")]
mod grade;
mod position;
mod puzzle;
mod search;
mod techniques;
#[cfg(test)]
#[cfg(feature = "game")]
mod tests;
mod words;

pub(crate) use attempt::{Attempt, Hint, Pen};
#[cfg(feature = "game")]
pub(crate) use daily::{grade_of_day, puzzle_of_day};
#[cfg(feature = "game")]
pub(crate) use grade::{Grade, SIZES};
pub(crate) use position::{Fault, Position};
pub(crate) use puzzle::{Line, Marks, Piece, Puzzle, ship_name};
pub(crate) use search::{Solutions, only_solution, solve};
pub(crate) use techniques::{Reason, Step};
pub(crate) use words::RULES;
