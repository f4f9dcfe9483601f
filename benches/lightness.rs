//! How light the real program is on a pseudo-terminal: `cargo bench --bench lightness`. It reads `/proc`,
//! so it measures only on Linux.

#![allow(clippy::unwrap_used, reason = "a failure should end the benchmark")]

#[cfg(target_os = "linux")]
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/product/pty.rs"]
mod pty;

fn main() {
    #[cfg(target_os = "linux")]
    linux::measure();
}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs;
    use std::path::Path;
    use std::process::Command;
    use std::thread::sleep;
    use std::time::{Duration, Instant};

    use super::pty::Pty;

    const STORED_GAMES: usize = 10_000;
    const GAME: &str = "play --level expert --fleet random --seed 1";

    fn start_in(home: &Path, arguments: &str, (columns, rows): (u16, u16)) -> Pty {
        let mut command = Command::new(env!("CARGO_BIN_EXE_battleship"));
        command.args(arguments.split_whitespace()).env("BATTLESHIP_HOME", home).env("COLORTERM", "truecolor");
        Pty::start_in(&command, columns, rows)
    }

    fn start(home: &Path, arguments: &str) -> Pty {
        start_in(home, arguments, (80, 24))
    }

    /// The first two columns and the last.
    fn squares() -> impl Iterator<Item = String> {
        ['A', 'B', 'J'].into_iter().flat_map(|column| (1..=10).map(move |row| format!("{column}{row}")))
    }

    fn timed(work: impl FnOnce()) -> Duration {
        let started = Instant::now();
        work();
        started.elapsed()
    }

    fn report(what: &str, mut times: Vec<Duration>) {
        times.sort();
        println!(
            "{what:<54} median {:>9.2?}, worst {:>9.2?}",
            times[times.len() / 2],
            times[times.len() - 1]
        );
    }

    fn report_start(what: &str, home: &Path, arguments: &str, sign: &str) {
        let time = |_| {
            let started = Instant::now();
            let mut pty = start(home, arguments);
            pty.shows(sign);
            started.elapsed()
        };
        report(what, (0..21).map(time).collect());
    }

    /// The sum of the figures on those lines of a `status` file that have this name in them.
    fn figure(status: &Path, name: &str) -> u64 {
        let status = fs::read_to_string(status).unwrap();
        status
            .lines()
            .filter(|line| line.contains(name))
            .map(|line| line.split_whitespace().nth(1).unwrap().parse::<u64>().unwrap())
            .sum()
    }

    fn wake_ups(process: &Path) -> u64 {
        fs::read_dir(process.join("task"))
            .unwrap()
            .map(|task| figure(&task.unwrap().path().join("status"), "ctxt_switches"))
            .sum()
    }

    /// With the emulator's own time, which is not small in so large a window.
    fn keys_during_the_show(home: &Path) {
        let mut pty = start_in(home, GAME, (200, 55));
        pty.shows("Fire at");
        let key = |(square, millis): (String, u64)| {
            pty.press(&format!("\x7f{square}\r")).watch_for(Duration::from_millis(millis));
            timed(|| _ = pty.press("e").shows("Fire at: E "))
        };
        let times = squares().zip((100..).step_by(27)).map(key).collect();
        report("a key during an animation, at 200x55", times);

        let process = Path::new("/proc").join(pty.id().to_string());
        sleep(Duration::from_secs(1));
        let before = wake_ups(&process);
        sleep(Duration::from_secs(5));
        println!("wake-ups in 5 idle seconds: {}", wake_ups(&process) - before);
        println!("peak resident memory: {:.1} MiB", figure(&process.join("status"), "VmHWM") as f64 / 1024.0);
    }

    fn whole_rounds(home: &Path) {
        let mut pty = start_in(home, GAME, (160, 48));
        let mut times = Vec::new();
        let mut sizes = Vec::new();
        for (square, round) in squares().zip(2..) {
            let before = pty.press(&square).shows(&format!("Fire at: {square}")).output.len();
            times.push(timed(|| _ = pty.press("\r").shows(&format!("Round {round} "))));
            sizes.push(pty.shows("Fire at").output.len() - before);
        }
        report("a round at the normal pace", times);
        sizes.sort_unstable();
        println!(
            "bytes for a round at 160x48: median {}, worst {}",
            sizes[sizes.len() / 2],
            sizes[sizes.len() - 1]
        );
    }

    pub fn measure() {
        let home = tempfile::TempDir::new().unwrap();
        let home = home.path();
        report_start("first frame", home, "", "? help");
        keys_during_the_show(home);
        whole_rounds(home);

        let mut pty = start(home, &format!("{GAME} --no-effects"));
        pty.shows("Fire at: E5");
        let moves = [("\x1b[C", "Fire at: F5"), ("\x1b[D", "Fire at: E5")].into_iter().cycle().take(200);
        report("an arrow key", moves.map(|(key, sign)| timed(|| _ = pty.press(key).shows(sign))).collect());
        let round = |(square, round): (String, usize)| {
            pty.press(&square).shows(&format!("Fire at: {square}"));
            timed(|| _ = pty.press("\r").shows(&format!("Round {round} ")))
        };
        report(
            "a saved round against the expert, at the instant pace",
            squares().zip(2..).map(round).collect(),
        );

        pty.press("ty\r").press(&"t\r".repeat(80)).shows("Game over");
        let game = fs::read_dir(home.join("finished")).unwrap().next().unwrap().unwrap().path();
        for copy in 1..STORED_GAMES {
            fs::copy(&game, home.join(format!("finished/{copy}.json"))).unwrap();
        }
        report_start("first frame, with 10,000 stored games", home, "", "? help");
        report_start(
            "start of an expert game, with 10,000 stored games",
            home,
            "play --level expert --fleet random",
            "Fire at",
        );
        let open_record = |_| {
            let mut pty = start(home, "");
            pty.shows("? help").press("\x1b[A").shows("► Record");
            timed(|| _ = pty.press("\r").shows("10000 games"))
        };
        report("the Record screen, the first time", vec![open_record(0)]);
        report("the Record screen, with 10,000 stored games", (0..11).map(open_record).collect());
    }
}
