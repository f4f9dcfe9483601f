//! Draws the README's picture from the real screen. `UPDATE_PICTURE=1 cargo test picture` rewrites it.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;

use crate::pty::Pty;
use crate::sandbox::Sandbox;

const PICTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/battle.svg");
const WIDTH: u16 = 10;
const HEIGHT: u16 = 20;
const INK: &str = "#d0d0d0";
const PAPER: &str = "#0b1420";

fn css(colour: vt100::Color, default: &str) -> String {
    match colour {
        vt100::Color::Rgb(red, green, blue) => format!("#{red:02x}{green:02x}{blue:02x}"),
        _ => default.into(),
    }
}

/// Lines and blocks are drawn as shapes, so that the picture does not depend on a font's idea of them.
fn svg(screen: &vt100::Screen) -> Result<String, std::fmt::Error> {
    let (rows, columns) = (screen.size().0.get(), screen.size().1.get());
    let (mut shapes, mut marks) = (BTreeMap::<String, String>::new(), String::new());
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let cell = screen.cell(row, column).unwrap();
        let (x, y) = ((column + 1) * WIDTH, row * HEIGHT + HEIGHT / 2);
        let (ink, paper) = (css(cell.fgcolor(), INK), css(cell.bgcolor(), PAPER));
        let halves = match cell.contents() {
            "▀" => [&ink, &paper],
            "▄" => [&paper, &ink],
            _ => [&paper, &paper],
        };
        for (colour, y) in halves.into_iter().zip([y, y + HEIGHT / 2]).filter(|&(colour, _)| colour != PAPER)
        {
            write!(shapes.entry(colour.clone()).or_default(), "M{x} {y}h10v10h-10z")?;
        }
        match cell.contents() {
            "" | " " | "▀" | "▄" => {}
            "─" => write!(shapes.entry(ink).or_default(), "M{x} {}h10v1h-10z", y + HEIGHT / 2)?,
            symbol => {
                let weight = if cell.bold() { r#" font-weight="bold""# } else { "" };
                writeln!(
                    marks,
                    r#"<text x="{}" y="{}" fill="{ink}"{weight}>{symbol}</text>"#,
                    x + 5,
                    y + 15
                )?;
            }
        }
    }
    let mut fills = String::new();
    for (colour, path) in shapes {
        writeln!(fills, r#"<path fill="{colour}" d="{path}"/>"#)?;
    }
    let (width, height) = ((columns + 2) * WIDTH, (rows + 1) * HEIGHT);
    Ok(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"DejaVu Sans Mono, Menlo, Consolas, monospace\" font-size=\"16\" text-anchor=\"middle\">\n\
         <rect width=\"{width}\" height=\"{height}\" rx=\"8\" fill=\"{PAPER}\"/>\n\
         <g shape-rendering=\"crispEdges\">\n{fills}</g>\n{marks}</svg>\n"
    ))
}

#[test]
fn the_readme_shows_the_real_screen() {
    let (sandbox, play) = (Sandbox::new(), "play --level hard --fleet fleets/good.csv --seed 7 --no-effects");
    let ships = sandbox.computers_squares(play);
    let water = ["E5", "C3", "G7", "F2", "B8", "H4", "D10", "I9", "A5"]
        .into_iter()
        .filter(|square| !ships.iter().any(|it| it == square));
    let shots: Vec<&str> = water.chain(ships[9..12].iter().chain(&ships[1..3]).map(String::as_str)).collect();
    let mut pty = Pty::start_in(sandbox.command(play).env("COLORTERM", "truecolor"), 132, 41);
    pty.shows("Fire at")
        .press(&format!("{}\r{}", shots.join("\r"), ships[3]))
        .shows(&format!("Fire at: {}", ships[3]));
    // The cursor is shown and placed last in a frame.
    let picture = svg(pty.until(|screen| !screen.hide_cursor()).screen()).unwrap();
    if std::env::var_os("UPDATE_PICTURE").is_some() {
        fs::write(PICTURE, &picture).unwrap();
    }
    assert!(
        fs::read_to_string(PICTURE).unwrap() == picture,
        "the screen has changed; run UPDATE_PICTURE=1 cargo test picture"
    );
}
