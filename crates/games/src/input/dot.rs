//! Graphviz's DOT language. Of all that it says about drawing, only an edge's colour is read.

use foldhash::HashSet;
use layout::gv::parser::ast::{AttrStmtTarget, AttributeList, Stmt};
use layout::gv::{DotParser, Lexer, Token};
use outplay_input::{Reader, shown, valid_text};
use outplay_search::Error;

use super::edges::{Builder, Colour, EdgeList, Link};
use super::vertex::Vertex;

/// The deepest nesting of braces. The parser recurses into them.
const DEEPEST: usize = 50;

/// About the bytes that a byte of text becomes in the parser's tree.
const TREE_BYTES: u64 = 40;

/// Whether `text` begins as a graph in DOT does.
pub(super) fn is_graphviz(text: &str) -> bool {
    let Some((head, _)) = text.split_once('{') else { return false };
    let head = head.rsplit("*/").next().unwrap_or(head);
    let code = head.lines().filter(|line| !line.trim_start().starts_with(['#', '/']));
    let words = Vec::from_iter(code.flat_map(str::split_whitespace).take(5));
    let is_keyword = |word: &&str| ["strict", "graph", "digraph"].contains(&&*word.to_lowercase());
    words.first().is_some_and(is_keyword) && (words.len() < 5 || head.contains('"'))
}

/// The graph of the reader's text.
pub(super) fn read(reader: &mut Reader<'_>, link: Link) -> Result<EdgeList, Error> {
    let text = reader.content()?;
    let _claim = reader.budget.reserve("the file", TREE_BYTES * text.len() as u64)?;
    let is_strict = survey(reader, text, link)?;
    let graph = DotParser::new(&format!("{text}\n")).process().map_err(|cause| {
        Error::input(format!("this Graphviz (DOT) file is not read: {}", cause.to_lowercase()))
            .with_help("end each statement with `;`, or list the edges alone")
    })?;
    let mut builder = Builder::new(link, 0, reader.budget);
    add(&graph.list.list, AttributeList::new(), &mut builder)?;
    let mut list = builder.finish()?;
    if is_strict {
        let mut seen = HashSet::default();
        let key =
            |[a, b]: [u32; 2]| if link == Link::Directed { [a, b] } else { [a.min(b), a.max(b)] };
        list.edges.retain(|&(ends, _)| seen.insert(key(ends)));
    }
    reader.remark("in Graphviz's DOT");
    reader.skip("all that only concerns the drawing");
    Ok(list)
}

/// Names the place of what the parser would refuse without one, or could not bear. Tells whether
/// the graph is strict, which merges repeated edges.
fn survey(reader: &Reader<'_>, text: &str, link: Link) -> Result<bool, Error> {
    let mut lexer = Lexer::from_string(&format!("{text}\n"));
    let mut meter = reader.budget.meter("tokens", 100);
    let (mut depth, mut is_strict, mut previous) = (0, false, Token::Semicolon);
    loop {
        let token = lexer.next_token();
        let fault = match (&previous, &token) {
            (_, Token::EOF) => return Ok(is_strict),
            (_, Token::Error(_)) => {
                "only plain Graphviz (DOT) is read: put a name with other characters than A to Z, digits and `_` in double quotes, and begin a comment with //"
            }
            (Token::ArrowRight | Token::ArrowLine, Token::OpenBrace | Token::SubgraphKW)
            | (Token::CloseBrace, Token::ArrowRight | Token::ArrowLine) => {
                "an edge of Graphviz (DOT) to or from a group of vertices is not read: write each edge"
            }
            (_, Token::ArrowRight) if link == Link::Undirected => {
                "this Graphviz (DOT) edge is directed, and the game's are not"
            }
            (_, Token::ArrowLine) if link == Link::Directed => {
                "this Graphviz (DOT) edge is not directed, and the game's are"
            }
            (_, Token::OpenBrace) if depth == DEEPEST => "these braces are nested too deeply",
            (_, Token::Identifier(_)) if lexer.ch.is_alphanumeric() || lexer.ch == '_' => {
                "this name in Graphviz (DOT) needs double quotes"
            }
            _ => "",
        };
        if !fault.is_empty() {
            let at = text
                .char_indices()
                .nth(lexer.pos.saturating_sub(2))
                .map_or(text.len(), |(at, _)| at);
            return Err(reader.mistake(&text[at..at], fault));
        }
        match token {
            Token::OpenBrace => depth += 1,
            Token::CloseBrace => depth = depth.saturating_sub(1),
            Token::StrictKW => is_strict = true,
            _ => {}
        }
        previous = token;
        meter.tick(1)?;
    }
}

/// Adds the vertices and edges of `statements`, whose edges have the `defaults` unless they say more.
fn add(
    statements: &[Stmt],
    mut defaults: AttributeList,
    builder: &mut Builder,
) -> Result<(), Error> {
    let vertex = |name: &str| valid_text(name).map(Vertex::new);
    for statement in statements {
        match statement {
            Stmt::Node(node) => builder.add_vertex(vertex(&node.id.name)?)?,
            Stmt::SubGraph(graph) => add(&graph.list.list, defaults.clone(), builder)?,
            Stmt::Attribute(set) if matches!(set.target, AttrStmtTarget::Edge) => {
                defaults.list.retain(|(key, _)| set.list.iter().all(|(newer, _)| newer != key));
                defaults.list.extend(
                    set.list
                        .iter()
                        .filter(|(key, _)| {
                            ["color", "colour", "dir"].contains(&&*key.to_lowercase())
                        })
                        .cloned(),
                );
            }
            Stmt::Attribute(_) => {}
            Stmt::Edge(path) => {
                let value = |key| {
                    defaults
                        .iter()
                        .chain(path.list.iter())
                        .rfind(|(name, _)| name.eq_ignore_ascii_case(key))
                        .map(|(_, value)| value.as_str())
                };
                let refusal = |what: String| {
                    Error::input(format!(
                        "the Graphviz (DOT) edge from `{}` has {what}",
                        shown(&path.from.name)
                    ))
                };
                let colour = match (
                    builder.link,
                    value("color").or_else(|| value("colour")),
                    value("dir"),
                ) {
                    (Link::Directed, _, Some(way)) if way != "forward" => {
                        return Err(refusal(format!("dir={}", shown(way)))
                            .with_help("write each move as an edge a -> b"));
                    }
                    (Link::Undirected, Some(name), _) => Colour::named(name).ok_or_else(|| {
                        refusal(format!("the colour `{}`, and not green, blue or red", shown(name)))
                    })?,
                    _ => Colour::Green,
                };
                let mut from = &path.from;
                for (to, _) in &path.to {
                    builder.add([vertex(&from.name)?, vertex(&to.name)?], colour)?;
                    from = to;
                }
            }
        }
    }
    Ok(())
}
