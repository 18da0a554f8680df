//! The patterns that have been found for the far positions of one sum.

use std::sync::Arc;
use std::time::{Duration, Instant};

use foldhash::HashSet;
use outplay_budget::{Budget, Stop};
use outplay_patterns::{Basis, Found, Goal, Of, Point, Search};
use outplay_search::{Convention, Game, Player};

use super::subject::{SMALL, Strands};
use super::template::Template;
use crate::node::Node;
use crate::ruleset::Rules;

/// The longest that one pattern is looked for, and all that a sum needs.
const SEARCH_TIME: Duration = Duration::from_secs(6);
const TOTAL_TIME: Duration = Duration::from_secs(20);

/// The longest that patterns are tested at the positions asked about, and that moves are looked for.
const TESTING_TIME: Duration = Duration::from_millis(300);
const MOVES_TIME: Duration = Duration::from_millis(700);

/// A pattern is worth looking for if it speaks of one in this many of the positions.
const SHARE: usize = 16;

pub(super) struct Oracle {
    pub(super) game: Arc<Game<Rules>>,
    convention: Convention,
    searches: Vec<Search<Strands<'static>>>,
    search_time: Duration,
    testing_time: Duration,
    moves_time: Duration,
}

/// What a pattern says of one position.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    search: usize,
    at: Point,
    pub(super) of: Of,
    pub(super) value: u64,
    pub(super) proved: bool,
}

impl Oracle {
    pub(super) fn new(game: &Arc<Game<Rules>>, convention: Convention) -> Self {
        let (searches, search_time, testing_time, moves_time) = Default::default();
        Self { game: Arc::clone(game), convention, searches, search_time, testing_time, moves_time }
    }

    /// What the patterns so far say of the sum of `nodes`: its value, if they can.
    pub(super) fn read(&self, nodes: &[Node]) -> Option<Reading> {
        let readings = self.searches.iter().enumerate().filter_map(|(search, known)| {
            let (at, found) = (known.subject().locate(nodes)?, known.found()?);
            Some(Reading {
                search,
                at,
                of: found.of(),
                value: found.value(at)?,
                proved: found.is_proved(),
            })
        });
        readings.min_by_key(|reading| (reading.of == Of::Losing, !reading.proved))
    }

    /// Whether the rules have nothing against a reading. In a long sum only the first are tested.
    pub(super) fn holds(&mut self, reading: Reading, budget: &Budget) -> bool {
        let started = Instant::now();
        let holds = self.testing_time > TESTING_TIME
            || self.searches[reading.search].holds_at(reading.at, budget);
        self.testing_time += started.elapsed();
        holds
    }

    /// Looks for a pattern that answers for `nodes`, and for a fair share of the `others`.
    pub(super) fn learn(
        &mut self,
        nodes: &[Node],
        others: &[&[Node]],
        is_summand: bool,
        budget: &Budget,
    ) -> Result<Option<Reading>, Stop> {
        let mut templates = self.templates(nodes);
        let is_common = |template: &Template| {
            others.iter().filter(|other| template.locate(other).is_some()).count()
                >= others.len() / SHARE
        };
        if templates.iter().any(is_common) {
            templates.retain(is_common);
        }
        let search = |template: Template| {
            let goal = Goal::Answer {
                at: template.locate(nodes)?,
                needs_value: is_summand || self.convention == Convention::AntiSg,
            };
            let convention = if self.convention == Convention::AntiSg {
                Convention::Normal
            } else {
                self.convention
            };
            Some(Search::new(Strands::of_template(&self.game, template, convention, budget), goal))
        };
        let searches = Vec::from_iter(templates.into_iter().filter_map(search));
        if searches.is_empty() || self.search_time > TOTAL_TIME {
            return Ok(None);
        }
        let started = Instant::now();
        let best = Search::race(searches, SEARCH_TIME, budget);
        self.search_time += started.elapsed();
        budget.check()?;
        self.searches.extend(best.ok().filter(|best| best.found().is_some()));
        Ok(self.read(nodes))
    }

    /// The ways to choose the variables, from few to many. A parameter that is fixed leaves a simpler
    /// game, and one that is free may be large.
    fn templates(&self, nodes: &[Node]) -> Vec<Template> {
        let parameters = self.game.rules().parameters();
        let choices: [fn(bool, bool) -> bool; 4] = [
            |large, moves| large && moves,
            |large, _| large,
            |large, moves| large || moves,
            |_, _| true,
        ];
        let templates = choices.into_iter().filter_map(|is_free| {
            Template::freeing(nodes, |id, place, value| {
                is_free(value > SMALL, !parameters.contains(&(id, place)))
            })
        });
        templates.fold(Vec::new(), |mut distinct, template| {
            distinct.extend((!distinct.contains(&template)).then_some(template));
            distinct
        })
    }

    fn found(&self, reading: Reading) -> &Found {
        self.searches[reading.search].found().expect("a reading comes from a pattern")
    }

    /// The pattern behind a reading and why it is believed, for users.
    pub(super) fn method(&self, reading: Reading) -> String {
        let found = self.found(reading);
        match found.basis() {
            Basis::Proved(proof) => format!("the pattern \"{}\" (proved: {proof})", found.text()),
            Basis::Conjecture(evidence) => {
                format!("the conjecture \"{}\" ({evidence})", found.text())
            }
        }
    }

    /// The moves of `player` to one of the values `targets`, each as the place of the part that
    /// moves and what it becomes; and whether those are all.
    pub(super) fn moves(
        &mut self,
        reading: Reading,
        player: Player,
        targets: &[u64],
        budget: &Budget,
    ) -> (Vec<(usize, Vec<Node>)>, bool) {
        if self.moves_time > MOVES_TIME {
            return (Vec::new(), false);
        }
        let (search, started) = (&mut self.searches[reading.search], Instant::now());
        let (places, is_all) = search.moves(reading.at, player, targets, budget);
        self.moves_time += started.elapsed();
        let mut seen = HashSet::default();
        let moves = places.into_iter().map(|place| &search.subject().visited[place]);
        (moves.filter(|found| seen.insert(*found)).cloned().collect(), is_all)
    }
}
