//! What a search can tell of its samples, whether or not it found a formula.

use outplay_base::Error;
use outplay_search::{Fate, Sample};

use super::Search;
use crate::Input;
use crate::sample::Solved;
use crate::shape::{code, leaves, written};

impl Search<'_> {
    /// Why the rules failed at the first input at which they did.
    pub fn first_mistake(&self) -> Option<&Error> {
        self.labeller.first_mistake.as_ref()
    }

    /// What has been solved of the widest shape, if anything.
    pub fn sample(&self) -> Option<Sample> {
        self.samples.iter().find(|solved| !solved.inputs.is_empty()).map(summary)
    }

    /// At most so many of the shortest inputs of that sample at which every starter loses, in order.
    pub fn shortest_losing(&self, most: usize) -> Vec<String> {
        let Some(solved) = self.samples.iter().find(|solved| !solved.inputs.is_empty()) else {
            return Vec::new();
        };
        let lost = solved.inputs.iter().filter(|(_, label)| label.fates.0 == [Fate::Loss; 2]);
        let mut inputs = Vec::<&Input>::from_iter(lost.map(|(input, _)| input));
        let codes =
            |input: &Input| Vec::from_iter(input.iter().flat_map(leaves).map(|leaf| code(&leaf)));
        let size = |input: &Input| solved.domain.shape.size(input);
        // Short lists of large items would crowd out all others.
        inputs.sort_by_cached_key(|input| {
            (size(input).length as i128 + size(input).spread, codes(input))
        });
        inputs.truncate(most);
        inputs.sort_by_cached_key(|input| (size(input).length, codes(input)));
        let shown = |input: &Input| match &input[..] {
            [only] => written(only),
            all => format!("({})", Vec::from_iter(all.iter().map(written)).join(", ")),
        };
        inputs.into_iter().map(shown).collect()
    }
}

pub(super) fn summary(solved: &Solved) -> Sample {
    let (size, mut sample) = (solved.size(), Sample::default());
    (sample.positions, sample.longest, sample.largest) =
        (solved.inputs.len() as u64, size.length as u64, size.spread as u64);
    sample
}
