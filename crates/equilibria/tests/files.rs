//! Files as people save them give the game of a clean file, or an error that names the cause.

use outplay_base::{Budget, Error};
use outplay_equilibria::game::{Game, Payoffs};
use outplay_equilibria::read;
use outplay_input::{Layout, Reader, read_text};

fn file(bytes: impl AsRef<[u8]>) -> Result<Game, Error> {
    let (bytes, budget) = (bytes.as_ref(), Budget::default());
    if bytes.starts_with(read::NPY_MAGIC) {
        return read::npy(bytes, &budget);
    }
    read::text_file(&mut Reader::new(
        &read_text(bytes, "file", &budget)?.text,
        Layout::default(),
        &budget,
    ))
}

fn inline(text: &str) -> Result<Game, Error> {
    read::inline(&mut Reader::new(text, Layout::default(), &Budget::default()))
}

fn payoffs(text: &str) -> Payoffs {
    inline(text).unwrap().payoffs
}

fn complaint(bytes: impl AsRef<[u8]>) -> String {
    match file(&bytes) {
        Err(error) if error.is_mistake() => error.message().into(),
        other => panic!("{:?} gave {other:?}", String::from_utf8_lossy(bytes.as_ref())),
    }
}

fn labels(game: &Game) -> String {
    let lists = game.labels.iter().map(|l| l.actions.as_deref().unwrap_or_default().join("/"));
    lists.collect::<Vec<_>>().join(" by ")
}

#[test]
fn every_layout_gives_the_same_matrix() {
    for (text, expected) in [
        ("0.5,-1,2\n3,0,-0.25", " by "),
        ("\u{feff}1/2, −1, 2,\r\n\r\n3, 0, –1/4,\r\n,,,\r\n", " by "),
        ("0,5;-1;2\r3;0;-0,25\r", " by "),
        ("sep=;\n0.5;-1;2\n3;0;-.25", " by "),
        ("0,5\t-1\t2\n3\t0\t-0,25", " by "),
        ("\"0,5\",-1,2\n3,0,\"-0,25\"", " by "),
        ("# saved by numpy\n 5.0e-01 -1.0e+00  2.0e+00\n 3.0e+00  0.0e+00 -2.5e-01\n", " by "),
        ("Game 2\n0.5 -1 2\n3 0 -0.25", " by "),
        ("Payoffs, 2024\n\n0.5,-1,2\n3,0,-0.25\nSource: our survey", " by "),
        ("Prices,,\n0.5,-1,2\n3,0,-0.25", " by "),
        ("[[0.5, -1, 2],\n [3, 0, \"-1/4\"]]", " by "),
        ("[[ 0.5 -1.\n 2. ]\n [ 3. 0. -0.25]]", " by "),
        ("```csv\n0.5,-1,2\n3,0,-0.25\n```\n", " by "),
        ("[0.5 -1 2; 3 0 -0.25]", " by "),
        ("L,C,R\n50%,-1,2\n3,0,-25%", " by L/C/R"),
        ("T,0.5,-1,2\nB,3,0,-0.25", "T/B by "),
        (",L,C,R\nT,0.5,-1,2\nB,3,0,-0.25", "T/B by L/C/R"),
        ("L,C,R\nT,0.5,-1,2\nB,3,0,-0.25", "T/B by L/C/R"),
        ("My game;;;\n;;;\nus;L;C;R\nT;0,5;-1;2\nB;3;0;-0,25\n\nA note", "T/B by L/C/R"),
        (",,Bob,,\n,,L,C,R\nAnn,T,0.5,-1,2\n,B,3,0,-0.25", "T/B by L/C/R"),
        (",,L,C,R\n,T,0.5,-1,2\n,B,3,0,-0.25", "T/B by L/C/R"),
        ("| |L|C|R|\n|--|--|--|--|\n|T|0.5|-1|2|\n|B|3|0|-0.25|", "T/B by L/C/R"),
        (",\"a, b\",\"c\nd\",\"\"\"e\"\"\"\nT,0.5,-1,2\nNA,3,0,-0.25", "T/NA by a, b/c d/\"e\""),
        (",0,1,2\n0,0.5,-1,2\n1,3,0,-0.25", "0/1 by 0/1/2"),
        (",10,20,30\nT,0.5,-1,2\nB,3,0,-0.25", "T/B by 10/20/30"),
        (",L,C,R\n7,0.5,-1,2\npass,3,0,-0.25", "7/pass by L/C/R"),
        ("rows\\columns,10,20,30\n5,0.5,-1,2\n7,3,0,-0.25", "5/7 by 10/20/30"),
        ("\"L\" \"C\" \"R\"\n\"1\" 0.5 -1 2\n\"2\" 3 0 -0.25", "1/2 by L/C/R"),
    ] {
        let game = file(text).unwrap_or_else(|error| panic!("{text:?}: {error:?}"));
        assert_eq!(game.payoffs, payoffs("1/2 -1 2; 3 0 -1/4"), "{text:?}");
        assert_eq!(labels(&game), expected, "{text:?}");
    }
}

#[test]
fn utf16_keeps_its_labels() {
    let text = "\u{feff}\tCafé\tThé\n€\t1\t2\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(labels(&file(utf16).unwrap()), "€ by Café/Thé");
}

#[test]
fn textbook_cells_make_a_bimatrix_game() {
    let [a, b] = ["3 0; 5 1/2", "3 5; 0 -1"].map(|text| inline(text).unwrap());
    let expected = a.against(b).unwrap().payoffs;
    assert_eq!(payoffs("(3, 3) (0,5); (5, 0) (1/2, -1)"), expected);
    for text in [
        "(3, 3),(0, 5)\n(5, 0),(0.5, -1)",
        ",C,D\nC,\"(3,3)\",\"(0,5)\"\nD,\"(5,0)\",\"(0.5,−1)\"",
        "(3; 3);(0; 5)\n(5; 0);(0,5; -1)",
        "3, 3\t0, 5\n5, 0\t0.5, -1",
        "[[(3, 3), (0, 5)], [(5, 0), (0.5, -1)]]",
    ] {
        assert_eq!(file(text).unwrap().payoffs, expected, "{text:?}");
    }
}

#[test]
fn faults_and_doubts_are_named() {
    for (text, expected) in [
        ("1,2,3\n4,5\n6,7,8", "row 2 ends at column 2, and row 1 at column 3"),
        (",L,R\nT,1\nB,3,4", "row 2 ends at column 2, and row 1 at column 1"),
        ("1,2\n3,", "row 2, column 2 is empty"),
        ("L,R\n1,\n3,", "row 1, column 2 is empty"),
        (",2\n3,4", "row 1, column 1 is empty"),
        ("1,2\n,4", "row 2, column 1 is empty"),
        ("NaN,NaN\n3,4", "row 1, column 1 is `NaN`"),
        ("nan,2\nnan,4", "row 1, column 1 is `nan`"),
        ("#N/A,2\n3,4", "row 1, column 1 is `#N/A`"),
        (",L,R\nT,1,2\nB,3,inf", "row 2, column 2 is `inf`"),
        ("½,-⅓\n3,4", "row 1, column 1 is `½`"),
        ("1,x\n3,4", "row 1, column 2 is `x`"),
        ("x,2\n3,4", "row 1, column 1 is not a number"),
        ("1,2\nx,4", "row 2, column 1 is `x`"),
        ("1,2\n3,4\nx,y", "row 3, column 1 is `x`"),
        ("1,2\n3,1/0", "row 2, column 2 is `1/0`"),
        ("(1, 2),3\n4,5", "row 1, column 2 has one payoff"),
        ("1,(2, 3)\n4,5", "row 1, column 2 has two payoffs"),
        ("T,1,2\nB", "has a label and no payoffs"),
        ("L,C,R\n1,2\n3,4", "the header ends at column 3"),
        ("\"3,3\",\"0,5\"\n\"5,0\",\"1,1\"", "may be a pair of payoffs"),
        ("1.000;2\n3;4", "may be decimal, or group thousands"),
        ("0.5;2\n3;0,5", "has a decimal comma"),
        ("0,1\n0.5,1.5\n2.5,3.5", "the numbers of the columns"),
        ("T,2,1\nB,3,4\nTotal,5,5", "the sum of the others"),
        ("1,2;3,4", "the cells of one row"),
        ("\"T,1,2", "never closed"),
        ("just words", "no payoffs"),
        ("", "no payoffs"),
        ("PK\x03\x04", "workbook"),
        (r#"{"edges": [{"players": [0, 1], "matrix": [[1, NaN]]}]}"#, "edge 1: row 1, column 2"),
        (r#"{"edges": [{"players": [0, 2], "matrix": [[1]]}]}"#, "player 1 is on no edge"),
        (r#"{"edge": []}"#, "missing field `edges`"),
        ("NFG 1 R \"\" { \"\" } { 2 } 1", "and the file ends"),
        ("NFG 1 R \"\" { \"\" } { 2 } 1 2 3", "expected the end of the file"),
        ("NFG 1 R \"\" { \"\" } { 0 }", "has no strategy"),
        ("NFG 1 R \"\" { \"\" \"\" } { 9999999999 9999999999 } 1", "too short"),
        ("NFG 1 R \"\" { \"\" } { 2 } { { \"\" 1 } } 1 2", "an outcome from 0 to 1"),
    ] {
        let message = complaint(text);
        assert!(message.contains(expected), "{text:?}: {message}");
    }
}

#[test]
fn both_forms_of_nfg_put_the_first_player_fastest() {
    let expected = payoffs("(1, 2) (5, 6) (0, 0); (3, 1/3) (1, 2) (10000000000000000001, -.5)");
    let flat = r#"NFG 1 D "a \"title\"" {"Ann" "Bob"} {2 3}
        1 2  3 1/3  5 6  1 2  0 0  10000000000000000001 -.5"#;
    let outcomes = r#"NFG 1 R "" { "Ann" "Bob" } { { "T" "B" } { "L" "" "L" } } "a comment"
        { { "" 3, 1/3 } { "x" 1 2 } { "" 10000000000000000001, -5e-1 } { "" 5, 6 } } 2 1 4 2 0 3"#;
    assert_eq!(file(flat).unwrap().payoffs, expected);
    assert_eq!(file(outcomes).unwrap().payoffs, expected);
    assert_eq!(labels(&file(outcomes).unwrap()), "T/B by L//L");
}

fn npy(descr: &str, by_columns: bool, shape: &str, data: impl IntoIterator<Item = u8>) -> Vec<u8> {
    let order = if by_columns { "True" } else { "False" };
    let header = format!("{{'descr': '{descr}', 'fortran_order': {order}, 'shape': {shape}, }}\n");
    let mut bytes = [read::NPY_MAGIC, &[1, 0, header.len() as u8, 0], header.as_bytes()].concat();
    bytes.extend(data);
    bytes
}

#[test]
fn npy_files_of_every_type_and_order_agree() {
    let (by_rows, by_columns) = ([1, -2, 3, 4, 0, -6], [1, 4, -2, 0, 3, -6]);
    let halves = [0x3c00u16, 0xc000, 0x4200, 0x4400, 0, 0xc600].map(u16::to_le_bytes).concat();
    for bytes in [
        npy("<f8", false, "(2, 3)", by_rows.map(|n| f64::from(n).to_le_bytes()).concat()),
        npy(">f4", true, "(2, 3)", by_columns.map(|n| (n as f32).to_be_bytes()).concat()),
        npy("<f2", false, "(2, 3)", halves),
        npy("<i8", true, "(2, 3)", by_columns.map(|n| i64::from(n).to_le_bytes()).concat()),
        npy(">i4", false, "(2, 3)", by_rows.map(i32::to_be_bytes).concat()),
        npy("|i1", false, "(2, 3)", by_rows.map(|n| n as u8)),
    ] {
        assert_eq!(file(bytes).unwrap().payoffs, payoffs("1 -2 3; 4 0 -6"));
    }
    let read =
        |descr, data: &[u8]| file(npy(descr, false, "(1, 1)", data.to_vec())).unwrap().payoffs;
    assert_eq!(read("<u8", &[255; 8]), payoffs("18446744073709551615"));
    assert_eq!(read("<f4", &0.1f32.to_le_bytes()), payoffs("1/10"));
    assert_eq!(read("|b1", &[1]), payoffs("1"));
    let nan = [1.0, f64::NAN].map(f64::to_le_bytes).concat();
    assert!(complaint(npy("<f8", true, "(2, 1)", nan)).contains("row 2, column 1 is NaN"));
    assert!(complaint(npy("<f8", false, "(2, 2)", [0; 31])).contains("ends before"));
    assert!(complaint(npy("<f8", false, "(4,)", [0; 32])).contains("two axes"));
    assert!(complaint(npy("<c16", false, "(1, 1)", [0; 16])).contains("`<c16`"));
}

#[test]
fn no_damage_to_a_file_causes_a_panic() {
    let samples = [
        "Title\n,L,\"R, r\"\nT,(1, 2),\"(3; 4,5)\"\n\nB,(−1, 1/2),(0, 1e3)\n",
        "a b\n1 2\n3 4\n",
        ";0;1\n0;1,5;2\n1;3;4\n",
        "NFG 1 R \"t\" { \"a\" \"b\" } { { \"x\" } 2 } { { \"\" 1, 2 } } 1 0",
        "{\"edges\": [{\"players\": [0, 1], \"matrix\": [[1, 2], [3, 4]]}]}",
        "[[1, 2], [3, 4]]",
    ];
    let noise: Vec<char> = ",;\t\n \"()[]{}#\\/-.01ex−é|".chars().collect();
    let mut rng = fastrand::Rng::with_seed(5);
    for _ in 0..30_000 {
        let mut chars: Vec<char> = rng.choice(samples).unwrap().chars().collect();
        for _ in 0..rng.usize(1..6) {
            let from = rng.usize(..=chars.len());
            let to = chars.len().min(from + rng.usize(..4));
            chars.splice(from..to, rng.choice(noise.iter().copied()).filter(|_| rng.bool()));
        }
        let text: String = chars.into_iter().collect();
        for result in [file(&text), inline(&text)] {
            if let Err(error) = result {
                assert!(error.span().is_none_or(|span| text.get(span).is_some()), "{text:?}");
            }
        }
    }
}

#[test]
fn nothing_is_silently_taken_for_a_comment_or_a_title() {
    for text in [",L,R\n#1 seed,3,1\nother,0,2", "# 5,5\n3,1\n0,2", "|L|R|\n|-|-|\n|3|1|\n|0|2|"] {
        assert_eq!(file(text).unwrap().payoffs, payoffs("3 1; 0 2"), "{text}");
    }
    assert!(complaint("A/B,10,20\nlow,3,1\nhigh,0,2").contains("may name the players"));
    assert!(
        complaint("# mine\nNFG 1 R \"\" { \"A\" \"B\" } { 1 1 }\n1 2").contains("text before it")
    );
}
