//! How an answer comes about, for a student: the parts' values and their sum, each theorem's
//! working, the options of the position, and the graph of a small game.

mod graph;
mod options;
mod sums;
mod text;

use outplay_plan::Planner;
use outplay_search::{Convention, GeneralizedGrundy, Part, Solution, Sum, Term, Values, Working};

pub(crate) use self::text::lines;
use crate::answer::clipped;
use crate::session::Session;

/// The steps that each section of an explanation may take. One that needs more is left out.
const SECTION_STEPS: u64 = 100_000_000;

/// The most parts of a sum that get a section of their own.
const MOST_SECTIONS: usize = 10;

/// The most characters of a position in a heading or a cell.
const NAME_WIDTH: usize = 60;

fn name(part: &Part) -> String {
    clipped(&Term::from(part.clone()).to_string(), NAME_WIDTH)
}

/// Explains one answer, and asks the planner about the positions near it.
struct Explainer<'a> {
    session: &'a Session,
    planner: &'a mut Planner,
}

/// The explanation of the `solution` of `sum`.
pub(crate) fn working(
    session: &Session,
    planner: &mut Planner,
    sum: &Sum,
    solution: &Solution,
) -> Vec<Working> {
    let convention = session.settings.convention;
    let mut explainer = Explainer { session, planner };
    let mut working = sums::working(sum, solution, convention);
    let grundies = match &solution.values {
        Values::Impartial { parts, .. } => &parts[..],
        _ => &[],
    };
    let is_lone = sum.lone_part().is_some();
    // A theorem of normal play says nothing of a misère position that is judged as a whole.
    if convention == Convention::Normal || !grundies.is_empty() {
        for (index, (_, part)) in sum.parts().take(MOST_SECTIONS).enumerate() {
            let mut own = explainer.section(|this| Ok(part.explain(&this.session.budget)));
            let grundy = grundies.get(index).and_then(GeneralizedGrundy::finite);
            if own.is_empty() && !is_lone && grundy.is_some() && !part.traits().like_nim {
                own = explainer.section(|this| this.mex_of_part(part));
            }
            let title = if is_lone { "The theorem".into() } else { name(part) };
            working.extend(titled(title, own));
        }
    }
    // Under the SJ theorem play ends early, which moves and graphs would not show.
    if convention != Convention::AntiSg {
        let is_added_up = !is_lone
            && matches!(&solution.values, Values::Partizan { parts, .. } if !parts.is_empty());
        if is_lone || grundies.is_empty() && !is_added_up {
            working.extend(titled(
                "The options",
                explainer.section(|this| this.options(sum, solution)),
            ));
        }
        if !sum.is_partizan() && !sum.has_scores() {
            working.extend(titled("The whole game", explainer.section(|this| this.graph(sum))));
        }
    }
    if working.is_empty() {
        working.push(Working::text(sums::definition(solution)));
    }
    working
}

fn titled(title: impl Into<String>, steps: Vec<Working>) -> impl Iterator<Item = Working> {
    (!steps.is_empty()).then(|| Working::heading(title)).into_iter().chain(steps)
}

impl Explainer<'_> {
    /// What `work` gives, or nothing if it fails or takes too long: the answer stands without it.
    fn section(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<Vec<Working>, crate::Error>,
    ) -> Vec<Working> {
        let budget = &self.session.budget;
        let attempt = budget.capped(SECTION_STEPS, || work(self));
        attempt.ok().and_then(|attempt| attempt.done()).unwrap_or_default()
    }

    /// The solution of a position near the one asked about, if it is proved.
    fn solved(&mut self, sum: &Sum) -> Result<Option<Solution>, crate::Error> {
        self.session.budget.check()?;
        Ok(Some(self.planner.solve(sum, 0)?).filter(|solution| solution.basis.is_proved()))
    }
}
