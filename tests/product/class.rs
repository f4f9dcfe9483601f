//! A teacher's commands: checking a whole class's files, and grading against a fixed fleet.

use std::fs;

use crate::sandbox::{Sandbox, rules, squares_of};

fn class() -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, sample) in [
        ("ann/fleet.csv", "fleets/good.csv"),
        ("bob/work/fleet.csv", "fleets/three-problems.csv"),
        ("cy/fleet.txt", "duels/good.txt"),
        ("dee/empty/.DS_Store", "duels/good.txt"),
    ] {
        sandbox.write(&format!("class/{name}"), sandbox.read(sample));
    }
    sandbox
}

#[test]
fn a_folder_is_checked_whole_and_counted() {
    let sandbox = class();
    let ran = sandbox.run("check class", "").fails(1, "").says("dee: this folder has no file\n");
    assert!(ran.out.ends_with("\n2 of 3 valid\n") && !ran.out.contains("empty"), "{}", ran.out);
    sandbox
        .run("check class --kind fleet", "")
        .says("this is a duel file, not a placement file")
        .says("1 of 3 valid");
    sandbox.run("check class/ann class/cy", "").succeeds().says("2 of 2 valid");
    sandbox.run("check class/dee", "").fails(1, "").says("0 of 0 valid");
    assert_eq!(sandbox.run("check class --json", "").fails(1, "2 of 3 valid").out.lines().count(), 3);
}

#[test]
fn csv_has_a_row_for_each_file_and_no_formula() {
    let sandbox = class();
    sandbox.write("=1+1;@A1.csv", "=cmd(),A1,H");
    let ran = sandbox.run("check =1+1;@A1.csv class --csv", "").fails(1, "dee: this folder has no file");
    let mut table = csv::Reader::from_reader(ran.out.as_bytes());
    assert_eq!(table.headers().unwrap(), vec!["file", "kind", "valid", "problems", "details"]);
    let rows: Vec<_> = table.records().map(Result::unwrap).collect();
    assert_eq!(rows.iter().map(|row| &row[2]).collect::<Vec<_>>(), ["false", "true", "false", "true"]);
    assert_eq!((&rows[0][0], &rows[2][3]), ("'=1+1;'@A1.csv", "3"));
}

#[cfg(unix)]
#[test]
fn a_check_does_not_mark_its_own_output() {
    for arguments in ["ann --csv", "ann --json", "ann", "ann/fleet.csv ann/marks ann/errors --csv"] {
        let sandbox = class();
        let file = |name| fs::File::create(sandbox.path("class/ann").join(name)).unwrap();
        let mut check = sandbox.command(&format!("check {arguments}"));
        check.current_dir(sandbox.path("class")).stdout(file("marks")).stderr(file("errors"));
        assert!(check.status().unwrap().success(), "{}", sandbox.read("class/ann/marks"));
        assert!(sandbox.read("class/ann/marks").contains("ann/fleet.csv"));
    }
}

#[test]
fn the_marks_of_an_earlier_check_are_not_marked() {
    let sandbox = class();
    sandbox.write("class/ann/marks.csv", sandbox.run("check class --csv", "").out);
    sandbox.run("check class/ann", "").succeeds().says("1 of 1 valid");
}

#[test]
fn the_computers_fleet_can_be_fixed() {
    let sandbox = Sandbox::new();
    let fleet = battleship::formats::read_placement(
        &fs::read(sandbox.path("fleets/good.csv")).unwrap(),
        &rules("classic"),
    );
    let shots = squares_of(&fleet.unwrap()).join("\n");
    let play = "play --opponent easy --fleet random --enemy-fleet";
    sandbox.run(&format!("{play} fleets/good.csv"), shots).succeeds().says("You win in 17 shots");
    sandbox.run(&format!("{play} fleets/three-problems.csv"), "").fails(1, "line 3");
}
