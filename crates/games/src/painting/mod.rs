//! Col and Snort: painting the vertices of a graph.

mod tints;

use std::sync::Arc;

use outplay_base::Budget;
use outplay_search::{
    Error, Flow, Interrupt, Known, Network, Options, Picture, Player, Presentation, Ruleset,
    SolvedRuleset, Theorems, Traits,
};
use outplay_values::Id;

use self::tints::{Tinted, Tints};
use crate::catalogue::{Builtin, Entry, Family, family};
use crate::input::{Arg, Colour, EdgeList, Link, Vertex, head};
use crate::words::joined;

pub(crate) const COL: Entry = Entry {
    name: "col",
    notation: "col[EDGES](COLOURS)",
    rules: "Paint a blank vertex in your colour, but not next to one of that colour. The colours, \
            if any vertex is painted, are a string with x for Left, o for Right and . for blank.",
    example: r#"col["0-1 1-2"]("x..")"#,
    partizan: true,
    make: |parameters, budget| {
        Painting::make("col", Tints { bars_own_colour: true }, parameters, budget)
    },
};

pub(crate) const SNORT: Entry = Entry {
    name: "snort",
    notation: "snort[EDGES](COLOURS)",
    rules: "Paint a blank vertex in your colour, but not next to one of the other colour. The \
            colours are written as in col.",
    example: r#"snort["0-1 1-2"]()"#,
    partizan: true,
    make: |parameters, budget| {
        Painting::make("snort", Tints { bars_own_colour: false }, parameters, budget)
    },
};

const MARKS: [(char, Option<Player>); 3] =
    [('.', None), ('x', Some(Player::Left)), ('o', Some(Player::Right))];

/// Who has painted each vertex. There may be more of them than the edges name.
type Colours = Box<[Option<Player>]>;

struct Painting {
    name: &'static str,
    head: String,
    list: EdgeList,
    /// The vertices that the edges name: by number if all have one, and else as they appear.
    order: Vec<Vertex>,
    /// The edges, as places in that order.
    edges: Vec<[u32; 2]>,
    tints: Arc<SolvedRuleset<Tints>>,
}

fn number(vertex: &Vertex) -> Option<u64> {
    if let Vertex::Number(number) = vertex { Some(*number) } else { None }
}

impl Painting {
    fn make(
        name: &'static str,
        tints: Tints,
        parameters: &[Arg],
        budget: &Budget,
    ) -> Result<Box<dyn Family>, Error> {
        let list = EdgeList::read(parameters, Link::Undirected, &|_, _| Ok(true), budget)?;
        if let Some(doubt) = list.doubt {
            return Err(doubt);
        }
        if list.edges.iter().any(|&(_, colour)| colour != Colour::Green) {
            return Err(Error::input(format!("the edges of {name} have no colours")));
        }
        if let Some(([end, _], _)) = list.edges.iter().find(|([a, b], _)| a == b) {
            let vertex = &list.vertices[*end as usize];
            return Err(Error::input(format!("the vertex {vertex} cannot be its own neighbour")));
        }
        let mut order = list.vertices.to_vec();
        if order.iter().all(|vertex| number(vertex).is_some()) {
            order.sort_by_key(number);
        }
        let mut places = vec![0; order.len()];
        for (place, vertex) in (0..).zip(&order) {
            places[list.vertices.find(vertex).expect("it is from the list") as usize] = place;
        }
        let edges =
            list.edges.iter().map(|(ends, _)| ends.map(|end| places[end as usize])).collect();
        let (head, tints) = (head(name, parameters), SolvedRuleset::new(tints));
        family(Self { name, head, list, order, edges, tints })
    }

    /// The edges as places in `colours`. If there are more colours than the edges name vertices,
    /// a vertex's place is its number.
    fn edges(&self, colours: &Colours) -> impl Iterator<Item = [u32; 2]> {
        let by_number = colours.len() > self.order.len();
        let place = move |at: u32| {
            number(&self.order[at as usize]).filter(|_| by_number).map_or(at, |n| n as u32)
        };
        self.edges.iter().map(move |ends| ends.map(place))
    }

    fn vertex(&self, colours: &Colours, place: usize) -> Vertex {
        let by_number = colours.len() > self.order.len();
        if by_number { Vertex::Number(place as u64) } else { self.order[place].clone() }
    }

    fn tinted(&self, colours: &Colours) -> Tinted {
        let mut tinted = Tinted::blank(colours.len(), self.edges(colours));
        self.tints.rules().paint(&mut tinted, |vertex| colours[vertex as usize]);
        tinted
    }
}

impl Ruleset for Painting {
    type Position = Colours;

    fn name(&self, _: &Colours) -> &str {
        self.name
    }

    fn options(&self, colours: &Colours, player: Player, out: &mut Options<'_, Colours>) -> Flow {
        self.tinted(colours).open_to(player).map(|place| place as usize).try_for_each(|place| {
            let mut after = colours.clone();
            after[place] = Some(player);
            out.add(&[after], |_| format!("paint vertex {}", self.vertex(colours, place)))
        })
    }

    fn write(&self, parts: &[Colours]) -> String {
        let mark = |colour: &Option<Player>| MARKS[colour.map_or(0, |by| by as usize + 1)].0;
        let write = |colours: &Colours| {
            format!("{}(\"{}\")", self.head, joined(colours.iter().map(mark), ""))
        };
        joined(parts.iter().map(write), " + ")
    }

    fn traits(&self, _: &Colours) -> Traits {
        Traits { partizan: true, ..Traits::default() }
    }

    fn heap_bytes(&self, colours: &Colours) -> usize {
        colours.len()
    }

    fn theorems(&self) -> &impl Theorems<Colours> {
        self
    }

    fn presentation(&self) -> &impl Presentation<Colours> {
        self
    }
}

impl Presentation<Colours> for Painting {
    fn picture(&self, colours: &Colours) -> Picture {
        let vertices = (0..colours.len()).map(|place| self.vertex(colours, place));
        Network::small(vertices, self.edges(colours)).map_or(Picture::None, |network| {
            Picture::Painted { network, colours: colours.to_vec() }
        })
    }
}

impl Theorems<Colours> for Painting {
    fn value(
        &self,
        colours: &Colours,
        known: &mut Known<Colours>,
    ) -> Result<Option<Id>, Interrupt> {
        let valued = self.tints.value(&self.tinted(colours), known.budget())?;
        Ok(Some(known.adopt(&valued)))
    }
}

impl Builtin for Painting {
    fn positions(&self, arguments: &[Arg], _: &Budget) -> Result<Vec<Colours>, Error> {
        let named = self.order.len();
        let colour = |mark: char| {
            let found = MARKS.into_iter().find(|&(known, _)| known.eq_ignore_ascii_case(&mark));
            let unknown = || Error::input(format!("a colour is `x`, `o` or `.`, and not {mark:?}"));
            found.map(|(_, colour)| colour).ok_or_else(unknown)
        };
        let colours: Colours = match arguments {
            [] if self.list.declared.is_some_and(|count| count > named as u64) => {
                return Err(Error::input("some vertices in the header of the file are on no edge")
                    .with_help("give a colour for each vertex, counting from vertex 0"));
            }
            [] => vec![None; named].into(),
            [Arg::Text(marks)] => marks.chars().map(colour).collect::<Result<_, _>>()?,
            _ => return Err(Error::input("expected the colours as one string, or nothing")),
        };
        let has_colour = |vertex| number(vertex).is_some_and(|n| n < colours.len() as u64);
        if colours.len() != named && !self.order.iter().all(has_colour) {
            let given = colours.len();
            return Err(Error::input(format!(
                "the edges join {named} vertices, and the string has colours for {given}"
            )));
        }
        Ok(vec![colours])
    }
}
