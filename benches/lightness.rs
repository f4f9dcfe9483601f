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

    fn start(home: &Path, arguments: &str) -> Pty {
        let mut command = Command::new(env!("CARGO_BIN_EXE_battleship"));
        Pty::start(command.args(arguments.split_whitespace()).env("BATTLESHIP_HOME", home))
    }

    fn timed(work: impl FnOnce()) -> Duration {
        let started = Instant::now();
        work();
        started.elapsed()
    }

    fn report(what: &str, mut times: Vec<Duration>) {
        times.sort();
        println!(
            "{what:<52} median {:>9.2?}, worst {:>9.2?}",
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

    pub fn measure() {
        let home = tempfile::TempDir::new().unwrap();
        let home = home.path();
        report_start("first frame", home, "", "? help");

        let mut pty = start(home, "play --level expert --fleet random --seed 1");
        pty.shows("Fire at: E5");
        let moves = [("\x1b[C", "Fire at: F5"), ("\x1b[D", "Fire at: E5")].into_iter().cycle().take(200);
        report("an arrow key", moves.map(|(key, sign)| timed(|| _ = pty.press(key).shows(sign))).collect());
        let (mut shots, mut replies) = (Vec::new(), Vec::new());
        for (square, round) in ['A', 'J']
            .into_iter()
            .flat_map(|column| (1..=10).map(move |row| format!("{column}{row}")))
            .zip(2..)
        {
            pty.press(&square).shows(&format!("Fire at: {square}"));
            shots.push(timed(|| _ = pty.press("\r").shows(&format!("You fire at {square}:"))));
            replies.push(timed(|| _ = pty.shows(&format!("Round {round} "))));
        }
        report("a shot, saved and shown", shots);
        report("the expert's reply after that", replies);

        let process = Path::new("/proc").join(pty.id().to_string());
        sleep(Duration::from_secs(1));
        let before = wake_ups(&process);
        sleep(Duration::from_secs(5));
        println!("wake-ups in 5 idle seconds: {}", wake_ups(&process) - before);
        println!("peak resident memory: {:.1} MiB", figure(&process.join("status"), "VmHWM") as f64 / 1024.0);

        pty.press(&"t\r".repeat(80)).shows("Game over");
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
            pty.shows("? help").press(&"\x1b[A".repeat(4)).shows("► Record");
            timed(|| _ = pty.press("\r").shows("10000 games"))
        };
        report("the Record screen, with 10,000 stored games", (0..5).map(open_record).collect());
    }
}
