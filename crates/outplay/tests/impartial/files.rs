//! `read`, on files as people save them.

use outplay::{Answer, Error, Solver};

fn solve_with(solver: Solver, template: &str, content: impl AsRef<[u8]>) -> Result<Answer, Error> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, content).unwrap();
    solver.allow_read(true).solve(&template.replace("FILE", &format!("read({:?})", file.path())))
}

fn value(template: &str, content: impl AsRef<[u8]>) -> Result<u64, String> {
    solve_with(Solver::new(), template, content)
        .map(|answer| answer.grundy.unwrap())
        .map_err(|error| error.to_string())
}

#[test]
fn numbers_in_any_layout() {
    #[rustfmt::skip]
    let files = [
        "8 4 1000", "8\n4\n1000\n", "8,4,1000\r\n", "8\r4\r1000", "\u{feff}8;4;1e3", "[8, 4, 1000]", "\"8\"\t\"4\"\t1000.0",
        "# heaps\n8 4 // two\n\n1000", "Heap sizes\nsize\n8\n4\n1000", "a,b,c\n8,4,1000", "sep=;\n8;4;1_000",
        ",size\n0,8\n1,4\n2,1000", "name,size\nx,8\ny,4\nz,1000",
    ];
    for file in files {
        assert_eq!(value("nim(FILE)", file), Ok(8 ^ 4 ^ 1000), "{file:?}");
    }
    let utf16 = Vec::from_iter("\u{feff}8 4".encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!(value("nim(FILE)", utf16), Ok(12));
    assert_eq!(value("a = FILE; sum([nim(x + a[0]) for x in a[1:]])", "1 2 4"), Ok(3 ^ 5));
}

#[test]
fn what_is_not_a_number_is_named() {
    let cases = [
        ("3 4\n5 x", "line 2"),
        ("1.5", "`1.5`"),
        ("", "no numbers"),
        ("1,000 2,000", "thousands"),
        ("a,b\n1,2\n3,4", "columns"),
        ("5 -1", "-1"),
        ("heap\nn/a\n4\n6", "line 2"),
        ("heap\n4\n#REF!\n6", "`#REF!`"),
        ("heap\n1,500\n7", "thousands"),
    ];
    for (file, words) in cases {
        assert!(value("nim(FILE)", file).unwrap_err().contains(words), "{file:?}");
    }
}

#[test]
fn edges_in_any_layout() {
    let files = [
        "0 1\n1 2\n1 3\n",
        "0-1 1-2 1-3",
        "from,to\n0,1\n1,2\n1,3",
        "4\n0 1\n1 2\n1 3",
        "0 -- 1\n1 - 2\n1-3:green",
        "[[0, 1], [1, 2], [1, 3]]",
    ];
    for file in files {
        assert_eq!(value("hackenbush(FILE)", file), Ok(1), "{file:?}");
    }
    assert_eq!(value("graph[FILE](\"a\")", "source target\na b\nb c\na c"), Ok(2));
    for broken in ["0 1\n1 2 5", "from,to\n,1\n1,2\n0,2", "from,to\nNaN,1\n0,1", "0,1\n#N/A,1"] {
        assert!(value("hackenbush(FILE)", broken).unwrap_err().contains("line 2"), "{broken:?}");
    }
    for (broken, words) in [
        ("0 1\n１ 2", "line 2: expected a vertex"),
        ("0 1\n١ 2", "line 2: expected a vertex"),
        ("b nan\n0 1", "line 1: expected a vertex"),
        ("from\n0\n1\n2", "holds no edges"),
    ] {
        assert!(value("hackenbush(FILE)", broken).unwrap_err().contains(words), "{broken:?}");
    }
    assert_eq!(value("hackenbush(FILE)", "1\n"), Ok(0));
}

#[test]
fn a_possible_count_is_asked_about_only_if_it_matters() {
    let header = |is_header: bool, template: &str, file: &str| {
        solve_with(Solver::new().header(is_header), template, file).unwrap().grundy
    };
    for (template, file, with, without) in
        [("nim(FILE)", "3\n3 4 5", 2, 1), ("hackenbush[1](FILE)", "3 2\n1 2\n2 3", 2, 1)]
    {
        assert!(value(template, file).unwrap_err().contains("`header(false)`"));
        assert_eq!(
            [header(true, template, file), header(false, template, file)],
            [Some(with), Some(without)]
        );
    }
    assert!(solve_with(Solver::new().header(true), "nim(FILE)", "3 4 5").is_err());
    // As an edge, `4 3` changes nothing for this token, and `9 2` would be floating.
    assert_eq!(value("graph[FILE](1)", "4 3\n1 2\n2 3\n1 3"), Ok(2));
    assert_eq!(value("hackenbush(FILE)", "9 2\n0 1\n1 3"), Ok(2));
    assert_eq!(header(true, "graph[FILE](1, 5)", "5 1\n1 2"), Some(1));
}

#[test]
fn reading_stops_at_the_limits() {
    let (limits, edges) = (outplay::Limits::new, "1 2\n".repeat(100_000));
    for limits in [limits().max_memory(1_000_000), limits().timeout(std::time::Duration::ZERO)] {
        let stopped = solve_with(Solver::new().limits(limits), "graph[FILE](2)", &edges);
        assert_eq!(stopped.unwrap_err().kind(), outplay::ErrorKind::Limit);
    }
}
