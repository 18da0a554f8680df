//! Who wins boards whose values are out of reach.

use outplay::{Answer, Basis, Cells, Heat, Outcome, Solver, TableQuery, Technique};

use crate::{parsed, solve};

const DOMINOES: &str = include_str!("../../../../examples/domineering.game");

fn outcome_only(source: &str) -> Answer {
    Solver::new().rules("dominoes", DOMINOES).outcome_only(true).solve(source).unwrap()
}

fn was_searched(answer: &Answer) -> bool {
    answer.basis.parts().contains(&Basis::Search(Technique::Outcome))
}

#[test]
fn published_outcomes_are_found() {
    for line in include_str!("data/outcomes.tsv").lines().filter(|line| !line.starts_with('#')) {
        let row = Vec::from_iter(line.split('\t'));
        assert_eq!(outcome_only(row[0]).outcome.to_string(), row[1], "{line}");
    }
    assert_eq!(["cram(5, 6)", "cram(3, 11)"].map(|board| solve(board).grundy), [Some(2), Some(0)]);
}

#[test]
fn a_value_that_is_out_of_reach_leaves_the_outcome_and_a_move() {
    let answer = solve("domineering(7, 7) + *");
    assert!(answer.value.is_none() && answer.method.contains("out of reach"));
    assert_eq!((answer.outcome, answer.moves.len()), (Outcome::N, 2));
    for (found, winner) in answer.moves.iter().zip([Outcome::L, Outcome::R]) {
        assert!([winner, Outcome::P].contains(&outcome_only(found.to.as_ref().unwrap()).outcome));
    }
}

#[test]
fn a_game_and_its_negative_cancel_and_leave_the_value_of_the_rest() {
    let answer = solve("clobber(9, 9) + {3|1} - clobber(9, 9) + cram(9, 9) + cram(9, 9)");
    assert_eq!(answer.to_value(), Some(parsed("{3|1}")));
    assert!(answer.moves[0].text.starts_with("in game 2"));
    for source in
        ["domineering(8, 9) + domineering(9, 8)", "2 * clobber(8, 9)", "nogo(7, 8) + nogo(8, 7)"]
    {
        assert_eq!(solve(source).to_value(), Some(parsed("0")), "{source}");
    }
    // These are their own negatives only in shape.
    assert_eq!(outcome_only("domineering(3, 15) + domineering(3, 15)").outcome, Outcome::R);
    // Where play can cycle, copying only draws.
    let ring = "f(n) = { f((n + 1) % 3) | f((n + 2) % 3) }; f(0) - f(0)";
    assert_eq!(outcome_only(ring).outcome, Outcome::D);
}

#[test]
fn typed_rules_are_searched_where_that_is_quicker_than_values() {
    let typed = outcome_only(r#"dominoes(board(".....|.....|.....|.....|.....")) + 1/2"#);
    assert!(was_searched(&typed));
    assert_eq!(typed.outcome, solve("domineering(5, 5) + 1/2").outcome);
    assert!(!was_searched(&outcome_only(&format!("clobber(\"{}\")", "xxo".repeat(28)))));
}

#[test]
fn a_table_gives_temperatures_and_means() {
    let cells = |source, heat| {
        Solver::new().table(source, &TableQuery::to([3]).of(heat)).map(|table| table.cells)
    };
    let heats = |heat, values: [&str; 4]| {
        Ok(Cells::Heat(heat, values.map(|value| Some(parsed(value))).into()))
    };
    assert_eq!(
        cells("domineering(2, n)", Heat::Temperature),
        heats(Heat::Temperature, ["-1", "-1", "1", "5/4"])
    );
    assert_eq!(cells("domineering(2, n)", Heat::Mean), heats(Heat::Mean, ["0", "1", "0", "3/4"]));
    assert!(cells("n * n", Heat::Mean).is_err());
}

#[test]
fn json_has_the_corners_of_the_thermograph() {
    let answer = serde_json::to_value(solve("{5|{2|-1}}")).unwrap();
    let left = [["0", "5"], ["9/4", "11/4"]];
    let right = [["0", "2"], ["3/2", "2"], ["9/4", "11/4"]];
    assert_eq!(answer["thermograph"], serde_json::json!({ "left": left, "right": right }));
}
