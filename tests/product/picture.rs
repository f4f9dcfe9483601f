//! Draws the README's picture from the real screen. `UPDATE_PICTURE=1 cargo test picture` rewrites it.

use std::fmt::Write;
use std::fs;

use crate::pty::Pty;
use crate::sandbox::Sandbox;

const PICTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/battle.svg");
const WIDTH: f32 = 10.0;
const HEIGHT: f32 = 20.0;
const INK: &str = "#d0d0d0";
const PAPER: &str = "#161616";

/// The game uses only the colour cube and the greys of the 256, which no theme changes.
fn css(colour: vt100::Color, default: &str) -> String {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let [red, green, blue] = match colour {
        vt100::Color::Idx(index @ 232..) => [8 + 10 * (index - 232); 3],
        vt100::Color::Idx(index @ 16..) => {
            [(index - 16) / 36, (index - 16) / 6 % 6, (index - 16) % 6].map(level)
        }
        _ => return default.into(),
    };
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Lines and blocks are drawn as shapes, so that the picture does not depend on a font's idea of them.
fn svg(screen: &vt100::Screen) -> Result<String, std::fmt::Error> {
    let (rows, columns) = (screen.size().0.get(), screen.size().1.get());
    let (mut fills, mut marks) = (String::new(), String::new());
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let cell = screen.cell(row, column).unwrap();
        let (x, y) = (f32::from(column + 1) * WIDTH, (f32::from(row) + 0.5) * HEIGHT);
        let (ink, paper) = (css(cell.fgcolor(), INK), css(cell.bgcolor(), PAPER));
        let (ink, paper) = if cell.inverse() { (paper, ink) } else { (ink, paper) };
        if paper != PAPER {
            writeln!(fills, r#"<path d="M{x} {y}h10v20h-10z" fill="{paper}"/>"#)?;
        }
        let mut line = |path| writeln!(marks, r#"<path d="M{x} {y}{path}" stroke="{ink}" fill="none"/>"#);
        match cell.contents() {
            "" | " " => {}
            "─" => line("m0 10h10")?,
            "│" => line("m5 0v20")?,
            "╭" => line("m5 20v-5q0 -5 5 -5")?,
            "╮" => line("m5 20v-5q0 -5 -5 -5")?,
            "╰" => line("m5 0v5q0 5 5 5")?,
            "╯" => line("m5 0v5q0 5 -5 5")?,
            "▐" => writeln!(fills, r#"<path d="M{x} {y}m5 0h5v20h-5z" fill="{ink}"/>"#)?,
            "▌" => writeln!(fills, r#"<path d="M{x} {y}h5v20h-5z" fill="{ink}"/>"#)?,
            symbol => {
                let weight = if cell.bold() { r#" font-weight="bold""# } else { "" };
                writeln!(
                    marks,
                    r#"<text x="{}" y="{}" fill="{ink}"{weight}>{symbol}</text>"#,
                    x + 5.0,
                    y + 15.0
                )?;
            }
        }
    }
    let (width, height) = (f32::from(columns + 2) * WIDTH, f32::from(rows + 1) * HEIGHT);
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
    let mut pty = Pty::start(&sandbox.command(play));
    pty.shows("Fire at")
        .press(&format!("{}\r{}", shots.join("\r"), ships[3]))
        .shows(&format!("Fire at: {}", ships[3]));
    // The cursor is shown and placed last in a frame.
    let is_on_target = |screen: &vt100::Screen| {
        screen
            .cell(screen.cursor_position().0, screen.cursor_position().1 + 1)
            .is_some_and(|it| it.contents() == "]")
    };
    let picture = svg(pty.until(is_on_target).screen()).unwrap();
    if std::env::var_os("UPDATE_PICTURE").is_some() {
        fs::write(PICTURE, &picture).unwrap();
    }
    assert!(
        fs::read_to_string(PICTURE).unwrap() == picture,
        "the screen has changed; run UPDATE_PICTURE=1 cargo test picture"
    );
}
