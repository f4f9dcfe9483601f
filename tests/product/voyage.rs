//! A voyage in line mode.

use crate::sandbox::{Sandbox, fixture, json_file, squares_up_to};

#[test]
fn a_voyage_that_is_cut_off_again_and_again_ends_as_one_that_never_was() {
    // Whatever is asked, one of these lines answers it, and the rest are refused.
    let lines = ["1".to_owned(), "random".to_owned()].into_iter().chain(squares_up_to('I', 9));
    let input = lines.map(|line| line + "\n").collect::<String>();
    let ending = |input: &str| {
        let sandbox = Sandbox::new();
        let mut outputs = (0..40).map(|_| sandbox.run("voyage --seed 5", input).out);
        let last = outputs.find(|out| out.contains(" points.")).unwrap();
        assert!(sandbox.stored("finished").is_empty() && sandbox.stored("unfinished").is_empty());
        (last.lines().next_back().unwrap().to_owned(), json_file(sandbox.path("home/voyage.json")))
    };
    let (last_line, logbook) = ending(&input);
    assert!(last_line.starts_with("Fell to "), "{last_line}");
    assert_eq!((last_line, logbook), ending(&input.repeat(10)));
}

#[test]
fn a_stored_voyage_opens_with_what_it_had_won() {
    let sandbox = Sandbox::new();
    sandbox.copy_in(&fixture("voyage"), "home");
    sandbox.run("voyage", "q\n").succeeds().says("legs sailed").says("Choose a reward");
}

#[test]
fn another_seed_asks_before_the_voyage_is_given_up() {
    let sandbox = Sandbox::new();
    sandbox.run("voyage --seed 5", "q\n").succeeds();
    sandbox.run("voyage --seed 6", "n\nq\n").succeeds().says("Give up").says("Voyage 5,");
    sandbox.run("voyage --seed 6", "y\nq\n").succeeds().says("Voyage 6,");
}
