//! Contest problems in our notation, whose answers were found by separate brute forces.

use outplay::Solver;
use serde_json::Value;

#[test]
fn every_case_has_its_answer() {
    let mut cases = 0;
    for line in include_str!("../data/problems.jsonl").lines() {
        let problem: Value = serde_json::from_str(line).unwrap();
        let solver = Solver::new().misere(problem["misere"] == true).max_moves(2);
        for case in problem["cases"].as_array().unwrap() {
            let source = format!(
                "{}; {}",
                problem["rules"].as_str().unwrap(),
                case["position"].as_str().unwrap()
            );
            let answer = solver.solve(&source).unwrap_or_else(|error| panic!("{source}: {error}"));
            let fields = serde_json::to_value(&answer).unwrap();
            for (field, expected) in
                case.as_object().unwrap().iter().filter(|(field, _)| *field != "position")
            {
                assert!(answer.proved && fields[field] == *expected, "{field} of {source}");
            }
            if let Some(grundy) = case["grundy"].as_u64() {
                assert_eq!(crate::checked(&solver, &source).grundy, Some(grundy), "{source}");
            }
            cases += 1;
        }
    }
    assert!(cases > 300);
}
