//! A position of any ruleset: the seam at which types are erased.

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use outplay_base::{Budget, Steps};
use outplay_heaps::{Move, Rule};
use outplay_values::Value;

use crate::{
    Appraisal, Basis, End, Measure, Picture, Presentation, Scale, Technique, Theorems, Turn,
    Working,
};
use crate::{
    Convention, Error, Flow, GeneralizedGrundy, Options, Player, Ruleset, SolvedRuleset, Traits,
    Verdict,
};

/// One part of a sum. Two are equal if they are the same position of the same [`SolvedRuleset`].
#[derive(Clone)]
pub struct Part {
    position: Arc<dyn AnyPosition>,
    negated: bool,
}

/// Which options are wanted.
#[derive(Clone, Copy)]
enum Wanted<'a> {
    All(Player),
    Worth(u64),
    Winning(Turn),
    To(Player, &'a [Part]),
    InHeap(Move),
}

struct Typed<R: Ruleset> {
    game: Arc<SolvedRuleset<R>>,
    position: R::Position,
}

/// What [`Part`] forwards to. Its methods are documented there.
trait AnyPosition: Any + Send + Sync {
    fn equals(&self, other: &dyn AnyPosition) -> bool;
    fn hash_into(&self, state: &mut dyn Hasher);
    fn name(&self) -> &str;
    fn traits(&self) -> Traits;
    fn heap_bytes(&self) -> usize;
    fn estimate(&self) -> Option<Steps>;
    fn has_only_outcome(&self) -> bool;
    fn estimated_moves(&self) -> f64;
    fn basis(&self) -> Basis;
    fn explain(&self, budget: &Budget) -> Vec<Working>;
    fn worth(&self, budget: &Budget) -> Result<GeneralizedGrundy, Error>;
    fn value(&self, budget: &Budget) -> Result<Value, Error>;
    fn picture(&self) -> Picture;
    fn verdict(&self, turn: Turn, budget: &Budget) -> Result<Option<Verdict>, Error>;
    fn end(&self, player: Player, convention: Convention, budget: &Budget) -> Result<End, Error>;
    fn measure(&self, player: Player, measure: Measure) -> Result<Option<i64>, Error>;
    fn proxy(&self) -> Option<Part>;
    fn summands(&self) -> Vec<Part>;
    fn heap(&self) -> Result<Option<(Rule, u64)>, Error>;
    fn standard_texts(&self) -> Option<[String; 2]>;
    fn scale(&self) -> Scale;
    fn appraise(&self, mover: Player, budget: &Budget) -> Result<Option<Appraisal>, Error>;
    fn wins_beside(
        &self,
        rest: &Value,
        starter: Player,
        budget: &Budget,
    ) -> Result<Option<bool>, Error>;
    fn offer(&self, wanted: Wanted<'_>, negated: bool, out: &mut Options<'_, Part>) -> Flow;
    fn reaches_cycle(&self) -> bool;
    fn drift(&self, to: &Part) -> Option<i64>;
    fn write(&self, parts: &[Part]) -> String;
}

impl Part {
    /// `position` of `game`.
    pub fn new<R: Ruleset>(game: &Arc<SolvedRuleset<R>>, position: R::Position) -> Self {
        Self { position: Arc::new(Typed { game: Arc::clone(game), position }), negated: false }
    }

    /// Its game and position, if it belongs to the ruleset `R`. They ignore a negation.
    pub fn downcast<R: Ruleset>(&self) -> Option<(&Arc<SolvedRuleset<R>>, &R::Position)> {
        let typed: &Typed<R> = (&*self.position as &dyn Any).downcast_ref()?;
        Some((&typed.game, &typed.position))
    }

    /// The same position with the players' roles swapped.
    #[must_use]
    pub fn negative(&self) -> Self {
        Self { negated: !self.negated && self.traits().partizan, ..self.clone() }
    }

    /// Whether the players' roles are swapped. An impartial part never is.
    pub fn is_negated(&self) -> bool {
        self.negated
    }

    /// See [`Ruleset::name`].
    pub fn name(&self) -> &str {
        self.position.name()
    }

    /// See [`Ruleset::traits`].
    pub fn traits(&self) -> Traits {
        self.position.traits()
    }

    /// The bytes that it holds on the heap.
    pub fn heap_bytes(&self) -> usize {
        self.position.heap_bytes()
    }

    /// See [`Theorems::estimate`].
    pub fn estimate(&self) -> Option<Steps> {
        self.position.estimate()
    }

    /// See [`Theorems::has_only_outcome`].
    pub fn has_only_outcome(&self) -> bool {
        self.position.has_only_outcome()
    }

    /// See [`Ruleset::estimated_moves`].
    pub fn estimated_moves(&self) -> f64 {
        self.position.estimated_moves()
    }

    /// See [`Theorems::basis`].
    pub fn basis(&self) -> Basis {
        self.position.basis()
    }

    /// See [`Presentation::explain`].
    pub fn explain(&self, budget: &Budget) -> Vec<Working> {
        self.position.explain(budget)
    }

    /// See [`SolvedRuleset::worth`].
    pub fn worth(&self, budget: &Budget) -> Result<GeneralizedGrundy, Error> {
        self.position.worth(budget)
    }

    /// See [`SolvedRuleset::value`].
    pub fn value(&self, budget: &Budget) -> Result<Value, Error> {
        let value = self.position.value(budget)?;
        Ok(if self.negated { value.negative() } else { value })
    }

    /// See [`Presentation::picture`]. It ignores a negation.
    pub fn picture(&self) -> Picture {
        self.position.picture()
    }

    /// The player who has the moves of `player` in it, once a negation is undone.
    fn role(&self, player: Player) -> Player {
        if self.negated { !player } else { player }
    }

    /// Who wins it alone, if that is known or quicker to tell than what it is worth.
    pub fn verdict(&self, turn: Turn, budget: &Budget) -> Result<Option<Verdict>, Error> {
        self.position.verdict(Turn { player: self.role(turn.player), ..turn }, budget)
    }

    /// See [`SolvedRuleset::end`].
    pub(crate) fn end(
        &self,
        player: Player,
        play: Convention,
        budget: &Budget,
    ) -> Result<End, Error> {
        self.position.end(self.role(player), play, budget)
    }

    /// See [`Theorems::measure`].
    pub(crate) fn measure(&self, player: Player, measure: Measure) -> Result<Option<i64>, Error> {
        self.position.measure(self.role(player), measure)
    }

    /// See [`Theorems::summands`].
    pub(crate) fn summands(&self) -> Vec<Self> {
        let summands = self.position.summands();
        if self.negated { summands.iter().map(Self::negative).collect() } else { summands }
    }

    /// See [`Theorems::heap`].
    pub(crate) fn heap(&self) -> Result<Option<(Rule, u64)>, Error> {
        self.position.heap()
    }

    /// See [`Theorems::heap_option`].
    pub(crate) fn heap_option(&self, chosen: Move, out: &mut Options<'_, Self>) -> Flow {
        self.position.offer(Wanted::InHeap(chosen), self.negated, out)
    }

    /// See [`Theorems::standard_texts`].
    pub fn standard_texts(&self) -> Option<[String; 2]> {
        let [own, negative] = self.position.standard_texts()?;
        Some(if self.negated { [negative, own] } else { [own, negative] })
    }

    /// See [`Theorems::scale`].
    pub fn scale(&self) -> Scale {
        self.position.scale()
    }

    /// See [`Theorems::appraise`].
    pub fn appraise(&self, mover: Player, budget: &Budget) -> Result<Option<Appraisal>, Error> {
        self.position.appraise(self.role(mover), budget)
    }

    /// See [`Theorems::wins_beside`].
    pub fn wins_beside(
        &self,
        rest: &Value,
        starter: Player,
        budget: &Budget,
    ) -> Result<Option<bool>, Error> {
        let rest = if self.negated { &rest.negative() } else { rest };
        self.position.wins_beside(rest, self.role(starter), budget)
    }

    /// Its [proxy](Theorems::proxy), or else itself.
    pub(crate) fn quickest(&self) -> Self {
        let proxy = self.position.proxy();
        proxy.map_or_else(|| self.clone(), |proxy| Self { negated: self.negated, ..proxy })
    }

    /// Offers every move that `player` has.
    pub fn options(&self, player: Player, out: &mut Options<'_, Self>) -> Flow {
        self.position.offer(Wanted::All(self.role(player)), self.negated, out)
    }

    /// Offers the options of Grundy value `target`.
    pub fn options_worth(&self, target: u64, out: &mut Options<'_, Self>) -> Flow {
        self.position.offer(Wanted::Worth(target), self.negated, out)
    }

    /// Offers the winning moves of a part that has a [`verdict`](Self::verdict).
    pub fn winning_options(&self, turn: Turn, out: &mut Options<'_, Self>) -> Flow {
        let turn = Turn { player: self.role(turn.player), ..turn };
        self.position.offer(Wanted::Winning(turn), self.negated, out)
    }

    /// Offers some moves, among them the one that leaves `to` if there is one. These parts may be
    /// of another [`SolvedRuleset`] with the same rules.
    pub fn options_near(&self, player: Player, to: &[Self], out: &mut Options<'_, Self>) -> Flow {
        self.position.offer(Wanted::To(self.role(player), to), self.negated, out)
    }

    /// Whether play from it can cycle. Ask after [`worth`](Self::worth), which finds that out.
    pub fn reaches_cycle(&self) -> bool {
        self.position.reaches_cycle()
    }

    /// See [`SolvedRuleset::drift`].
    pub(crate) fn drift(&self, to: &[Self]) -> Option<i64> {
        let [to] = to else { return None };
        self.position.drift(to)
    }

    /// The sum of `parts`, which belong to the same game as this one, ignoring a negation.
    pub(crate) fn write_all(&self, parts: &[Self]) -> String {
        self.position.write(parts)
    }
}

impl PartialEq for Part {
    fn eq(&self, other: &Self) -> bool {
        self.negated == other.negated && self.position.equals(&*other.position)
    }
}

impl Eq for Part {}

impl Hash for Part {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.position.hash_into(state);
    }
}

impl<R: Ruleset> AnyPosition for Typed<R> {
    fn equals(&self, other: &dyn AnyPosition) -> bool {
        (other as &dyn Any).downcast_ref::<Self>().is_some_and(|other| {
            Arc::ptr_eq(&self.game, &other.game) && self.position == other.position
        })
    }

    fn hash_into(&self, mut state: &mut dyn Hasher) {
        (Arc::as_ptr(&self.game), &self.position).hash(&mut state);
    }

    fn name(&self) -> &str {
        self.game.rules().name(&self.position)
    }

    fn traits(&self) -> Traits {
        self.game.rules().traits(&self.position)
    }

    fn heap_bytes(&self) -> usize {
        size_of::<(Self, [usize; 2])>() + self.game.rules().heap_bytes(&self.position)
    }

    fn estimate(&self) -> Option<Steps> {
        self.game.rules().theorems().estimate(&self.position)
    }

    fn has_only_outcome(&self) -> bool {
        self.game.rules().theorems().has_only_outcome(&self.position)
    }

    fn estimated_moves(&self) -> f64 {
        self.game.rules().estimated_moves(&self.position)
    }

    fn basis(&self) -> Basis {
        if self.reaches_cycle() {
            return Basis::Search(Technique::Cycles);
        }
        self.game.rules().theorems().basis(&self.position)
    }

    fn explain(&self, budget: &Budget) -> Vec<Working> {
        self.game.rules().presentation().explain(&self.position, budget)
    }

    fn worth(&self, budget: &Budget) -> Result<GeneralizedGrundy, Error> {
        self.game.worth(&self.position, budget)
    }

    fn value(&self, budget: &Budget) -> Result<Value, Error> {
        self.game.value(&self.position, budget)
    }

    fn picture(&self) -> Picture {
        self.game.rules().presentation().picture(&self.position)
    }

    fn verdict(&self, turn: Turn, budget: &Budget) -> Result<Option<Verdict>, Error> {
        self.game.verdict(&self.position, turn, budget)
    }

    fn end(&self, player: Player, convention: Convention, budget: &Budget) -> Result<End, Error> {
        self.game.end(&self.position, player, convention, budget)
    }

    fn measure(&self, player: Player, measure: Measure) -> Result<Option<i64>, Error> {
        self.game.rules().theorems().measure(&self.position, player, measure)
    }

    fn proxy(&self) -> Option<Part> {
        self.game.rules().theorems().proxy(&self.position)
    }

    fn summands(&self) -> Vec<Part> {
        let mut summands = Vec::new();
        self.game.rules().theorems().summands(&self.position, &mut summands);
        Vec::from_iter(summands.into_iter().map(|summand| {
            let part = Part::new(&self.game, summand.position);
            if summand.negated { part.negative() } else { part }
        }))
    }

    fn heap(&self) -> Result<Option<(Rule, u64)>, Error> {
        self.game.rules().theorems().heap(&self.position)
    }

    fn standard_texts(&self) -> Option<[String; 2]> {
        self.game.rules().theorems().standard_texts(&self.position)
    }

    fn scale(&self) -> Scale {
        self.game.rules().theorems().scale(&self.position)
    }

    fn appraise(&self, mover: Player, budget: &Budget) -> Result<Option<Appraisal>, Error> {
        self.game.rules().theorems().appraise(&self.position, mover, budget)
    }

    fn wins_beside(
        &self,
        rest: &Value,
        starter: Player,
        budget: &Budget,
    ) -> Result<Option<bool>, Error> {
        self.game.rules().theorems().wins_beside(&self.position, rest, starter, budget)
    }

    fn offer(&self, wanted: Wanted<'_>, negated: bool, out: &mut Options<'_, Part>) -> Flow {
        let Self { game, position } = self;
        out.add_converted(
            |typed| match wanted {
                Wanted::All(player) => game.rules().options(position, player, typed),
                Wanted::Worth(target) => game.options_worth(position, target, typed),
                Wanted::Winning(turn) => game.winning_options(position, turn, typed),
                Wanted::InHeap(chosen) => {
                    game.rules().theorems().heap_option(position, chosen, typed)
                }
                Wanted::To(player, to) => {
                    let own = to.iter().map(|part| Some(part.downcast::<R>()?.1.clone()));
                    own.collect::<Option<Vec<_>>>()
                        .and_then(|to| game.rules().presentation().option_to(position, &to, typed))
                        .unwrap_or_else(|| game.rules().options(position, player, typed))
                }
            },
            |to, parts| {
                let erased = to.iter().map(|position| Part::new(game, position.clone()));
                parts.extend(erased.map(|part| if negated { part.negative() } else { part }));
                Ok(())
            },
        )
    }

    fn reaches_cycle(&self) -> bool {
        self.game.reaches_cycle(&self.position)
    }

    fn drift(&self, to: &Part) -> Option<i64> {
        self.game.drift(&self.position, to.downcast::<R>()?.1)
    }

    fn write(&self, parts: &[Part]) -> String {
        let typed = |part: &Part| part.downcast::<R>().expect("a term is of one game").1.clone();
        self.game.rules().write(&Vec::from_iter(parts.iter().map(typed)))
    }
}
