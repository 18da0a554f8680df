//! Games that implement [`Game`], against the same games in the notation.

use outplay::{
    ErrorKind, Family, Fate, Game, Halt, Options, Outcome, PatternQuery, Player, Position, Solver,
    TableQuery,
};

/// A heap from which Left takes `left` or halves it into two, and Right takes `right` or does that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Heap {
    size: u32,
    left: u32,
    right: u32,
}

impl Game for Heap {
    fn is_partizan(&self) -> bool {
        self.left != self.right
    }

    fn options(&self, player: Player, options: &mut Options<'_, Self>) -> Result<(), Halt> {
        let taken = if player == Player::Left { self.left } else { self.right };
        if let Some(size) = self.size.checked_sub(taken) {
            options.add([Self { size, ..*self }])?;
        }
        let halves = [self.size / 2, self.size.div_ceil(2)].map(|size| Self { size, ..*self });
        if self.size > 1 { options.add(halves) } else { Ok(()) }
    }
}

const HEAP: &str = "h(n, l, r) = { h(n - l, l, r), h(n / 2, l, r) + h(n - n / 2, l, r) if n > 1
                                 | h(n - r, l, r), h(n / 2, l, r) + h(n - n / 2, l, r) if n > 1 }";

#[test]
fn sums_agree_with_the_notation() {
    let mut rng = fastrand::Rng::with_seed(8);
    for round in 0..200 {
        let solver = Solver::new().rules("heap", HEAP).misere(round % 2 == 1);
        let [a, b] = [(); 2].map(|()| Heap {
            size: rng.u32(..7),
            left: rng.u32(1..3),
            right: rng.u32(1..3),
        });
        let other = ["0", "nim(1, 2)", "{1|-1}", "kayles(3) - 1/2"][rng.usize(..4)];
        let position = Position::of(a) + -(Position::of(b) + Position::notation(other));
        let call = |Heap { size, left, right }| format!("h({size}, {left}, {right})");
        let known = solver.solve(&format!("{} - ({} + {other})", call(a), call(b))).unwrap();
        let ours = solver.solve_position(&position).unwrap();
        assert_eq!((ours.outcome, ours.value), (known.outcome, known.value), "{position}");
    }
}

/// Counts down to 0, which is an error, or round a ring from 100.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Count(u32);

impl Game for Count {
    fn is_partizan(&self) -> bool {
        false
    }

    fn options(&self, _: Player, options: &mut Options<'_, Self>) -> Result<(), Halt> {
        match self.0 {
            0 => Err(Halt::error("nothing is left")),
            100 => options.add([Self(102)]),
            n => options.add([Self(n - 1)]),
        }
    }
}

#[test]
fn cycles_draw_and_mistakes_are_errors() {
    let solve = |position| Solver::new().solve_position(&position);
    assert_eq!(solve(Position::of(Count(1_000_000))).unwrap().outcome, Outcome::D);
    let error = solve(Position::of(Count(5))).unwrap_err();
    assert_eq!((error.kind(), error.message()), (ErrorKind::Input, "nothing is left"));
    let error = solve(Position::notation("nim(1)") + Position::notation("1 + nin(2)")).unwrap_err();
    assert_eq!(error.line_and_column(), Some((1, 5)));
}

#[test]
fn tables_and_patterns_agree_with_the_notation() {
    let solver = Solver::new().rules("heap", HEAP);
    let heaps = Family::new("h", ["n", "r"], |at| match at[1] {
        0 => Err(Halt::error("Right must take something")),
        right => Ok(Position::of(Heap { size: at[0] as u32, left: 1, right: right as u32 })),
    });
    let query = TableQuery::to([9, 3]).from([0, 1]).outcomes(true);
    let table = solver.table_of(&heaps, &query).unwrap();
    assert_eq!(table.cells, solver.table("h(n, 1, r)", &query).unwrap().cells);
    assert_eq!((table.position.as_str(), table.first_error), ("h(n, r)", None));
    let gapped = solver.table_of(&heaps, &TableQuery::to([2, 1])).unwrap();
    assert_eq!(gapped.first_error.unwrap().message(), "Right must take something");

    let even = Family::new("h", ["n"], |at| {
        Ok(Position::of(Heap { size: at[0] as u32, left: 1, right: 1 }))
    });
    let pattern = solver.pattern_of(&even, &PatternQuery::new()).unwrap().pattern.unwrap();
    assert!(
        pattern.evidence.as_ref().unwrap().ends_with("not tested against the rules farther away")
    );
    let typed = "g(n) = { g(n - 1), g(n / 2) + g(n - n / 2) if n > 1 }; g(1000003)";
    let grundy = solver.solve(typed).unwrap().grundy.unwrap();
    assert_eq!(
        pattern.value(&[1_000_003]),
        Some(if pattern.of == "grundy" { grundy } else { grundy.min(1) })
    );
}

#[test]
fn the_engine_wins_what_can_be_won() {
    for size in 0..12 {
        let position =
            Position::of(Heap { size, left: 1, right: 2 }) + Position::notation("nim(2)");
        let expected =
            Solver::new().solve_position(&position).unwrap().partizan.unwrap().left_first;
        let mut game = Solver::new().play_position(&position, Player::Left).unwrap();
        let first = game.advice().unwrap().best;
        while game.winner().unwrap().is_none() {
            let best = game.advice().unwrap().best;
            game.play(&best).unwrap();
        }
        assert_eq!(game.winner().unwrap() == Some(Player::Left), expected == Fate::Win, "{size}");
        assert_eq!(game.play(&first).unwrap_err().kind(), ErrorKind::Input);
        assert_eq!(game.advice().unwrap_err().message(), "the game is over");
    }
}
