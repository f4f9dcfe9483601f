//! Logic puzzles from the command line.

use serde_json::json;

use crate::sandbox::{Sandbox, fixture};

const EXAMPLE: &str = "ships 3 2 1\ncolumns 3 1 1 0 1\nrows 3 0 1 1 1\n<....\n.....\n.....\n.....\n....o\n";

fn with_file(text: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("p.txt", text);
    sandbox
}

#[test]
fn a_file_is_read_as_people_type_it() {
    let typed = "\u{feff}# From the paper\r\nRows: 3, 0, 1, 1, 1\r\nSHIPS = 1,2,3 # small\r\ncols 3 1 ? 0 1\r\n\r\n\
                 < . . . .\r\n.....  # empty\r\n.,.,.,.,.\r\n.....\r\n....O";
    let grid = ["<#>~~", "~~~~~", "^~~~~", "v~~~~", "~~~~o"];
    for text in [EXAMPLE, typed] {
        let sandbox = with_file(text);
        assert_eq!(
            sandbox.run("logic p.txt --solve --json", "").json(),
            json!({ "solutions": 1, "grid": grid })
        );
        sandbox.run("check p.txt", "").succeeds().says("one solution");
    }
}

#[test]
fn a_wrong_file_gets_its_cause_and_its_line() {
    for (from, to, complaint) in [
        ("rows 3", "rows 2", "line 3: the rows add up to 5, but the ships have 6 squares"),
        ("<....", "<...", "line 4: this row has 4 squares"),
        ("....o\n", "", "line 7: the grid has 4 rows"),
        ("0 1\nrows", "0 x\nrows", "line 2: \"x\" is not a count"),
        ("<", "^", "no solution"),
        ("columns 3 1 1 0 1", "columns\t3\t1\t1\t\t1", "line 2: a count is missing"),
        ("columns 3 1 1 0 1", "columns,,3,1,1,1", "line 2: a count is missing"),
        ("3 2 1", "3:1 2:1 1:1", "line 1: \"3:1\" is not a length"),
        ("columns", "colums", "line 2: a line such as"),
    ] {
        with_file(&EXAMPLE.replace(from, to)).run("logic p.txt --solve", "").fails(1, complaint);
    }
    with_file("ships,2,1,,\ncolumns,2,0,1,\nrows,1,1,0,1")
        .run("logic p.txt", "")
        .fails(1, "line 2: this line ends in");
    let open = with_file("ships 1 1\ncolumns 1 0 1\nrows 1 0 1");
    assert_eq!(open.run("logic p.txt --solve --json", "").json(), json!({ "solutions": 2 }));
    open.run("logic p.txt", "").fails(1, "more than one solution");
}

#[test]
fn a_puzzle_goes_on_from_its_last_move_with_the_hints_that_it_has_cost() {
    let sandbox = with_file(EXAMPLE);
    sandbox.run("logic p.txt", "ship b1-c1\nhint\n");
    sandbox.run("logic p.txt", "ship a3 a4\n").succeeds().says("Solved in 0:0").says("1 hint");
}

#[test]
fn the_days_puzzle_counts_once_for_the_streak() {
    let sandbox = Sandbox::new();
    let solved = sandbox.run("logic", "hint\n".repeat(400)).succeeds().says("streak 1");
    assert_eq!(sandbox.run("logic", "").succeeds().out.lines().next_back(), solved.out.lines().next_back());
}

#[test]
fn a_stored_puzzle_opens_and_a_newer_file_is_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.copy_in(&fixture("logic/home"), "home");
    sandbox.run("logic --size 6 --level easy --seed 1", "q\n").succeeds().says("o ~ ~ ~ ~ ~");
    let newer = r#"{"version":2,"content":{}}"#;
    sandbox.write("home/logic.json", newer);
    sandbox.run("logic --seed 1", "hint\nhint\nq\n").succeeds().says("newer");
    assert_eq!(sandbox.read("home/logic.json"), newer);
}
