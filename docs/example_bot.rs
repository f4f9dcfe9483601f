//! A small bot for `classic` and `salvo`: it searches a checkerboard, and fires beside every hit.
//!
//! ```text
//! cargo build --release --example bot
//! battleship arena cmd:target/release/examples/bot normal
//! ```

use std::io;

/// A column and a row, from zero.
type Square = (u8, u8);

fn main() -> io::Result<()> {
    // The squares not yet fired at, with the next one last.
    let mut plan: Vec<Square> = Vec::new();
    for line in io::stdin().lines() {
        let line = line?;
        match line.split_once(' ').unwrap_or((&line, "")) {
            ("game", _) => {
                plan = (0..100).map(|index| (index % 10, index / 10)).collect();
                plan.sort_by_key(|(column, row)| (column + row) % 2);
            }
            // Rust flushes at the end of each line. In most languages you must do so yourself.
            ("place", _) => {
                println!("Carrier:B2:H Battleship:I4:V Cruiser:C9:H Submarine:A5:V Destroyer:G10:H");
            }
            ("shoot", _) => {
                let (column, row) = plan.pop().unwrap_or_default();
                println!("{}{}", char::from(b'A' + column), row + 1);
            }
            ("result", shot) => {
                if let Some((column, row)) = shot.strip_suffix("=hit").and_then(square) {
                    plan.sort_by_key(|(x, y)| x.abs_diff(column) + y.abs_diff(row) == 1);
                }
            }
            ("quit", _) => break,
            _ => {}
        }
    }
    Ok(())
}

fn square(name: &str) -> Option<Square> {
    Some((name.bytes().next()? - b'A', name[1..].parse::<u8>().ok()? - 1))
}
