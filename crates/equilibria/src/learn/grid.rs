//! Lists of settings, and every combination of them.

use outplay_base::Error;

use super::{Algorithm, Divergence, Feedback, Interval, Regularizer, Request, Schedule, Update};

/// The most combinations that one comparison takes.
const MOST: usize = 4096;

/// The values to try for each setting. An empty list leaves it to its default.
#[derive(Clone, Debug, Default)]
#[expect(missing_docs, reason = "each field lists values of one of the `Settings`")]
pub struct Grid {
    pub algorithms: Vec<Algorithm>,
    pub updates: Vec<Update>,
    pub regularizers: Vec<Regularizer>,
    pub divergences: Vec<Divergence>,
    pub orders: Vec<f64>,
    pub rates: Vec<f64>,
    pub strengths: Vec<f64>,
    pub intervals: Vec<Interval>,
    pub schedules: Vec<Schedule>,
    pub noises: Vec<f64>,
    pub feedbacks: Vec<Feedback>,
    pub alternations: Vec<bool>,
    pub averages: Vec<bool>,
}

impl Grid {
    /// Every combination, with earlier settings changing more slowly. An algorithm is not repeated
    /// for a setting that it does not have.
    pub(super) fn requests(&self) -> Result<Vec<Request>, Error> {
        let mut all = vec![Request::default()];
        vary(&mut all, &self.algorithms, |request| &mut request.algorithm)?;
        vary(&mut all, &self.updates, |request| &mut request.update)?;
        vary(&mut all, &self.regularizers, |request| &mut request.regularizer)?;
        vary(&mut all, &self.divergences, |request| &mut request.divergence)?;
        vary(&mut all, &self.orders, |request| &mut request.order)?;
        vary(&mut all, &self.rates, |request| &mut request.rate)?;
        vary(&mut all, &self.strengths, |request| &mut request.strength)?;
        vary(&mut all, &self.intervals, |request| &mut request.interval)?;
        vary(&mut all, &self.schedules, |request| &mut request.schedule)?;
        vary(&mut all, &self.noises, |request| &mut request.noise)?;
        vary(&mut all, &self.feedbacks, |request| &mut request.feedback)?;
        vary(&mut all, &self.alternations, |request| &mut request.alternate)?;
        vary(&mut all, &self.averages, |request| &mut request.average)?;
        let mut distinct = Vec::new();
        for request in &all {
            request.check_numbers()?;
            if !distinct.contains(&request.relevant()) {
                distinct.push(request.relevant());
            }
        }
        all[0].check_used(&distinct)?;
        Ok(distinct)
    }

    /// The algorithm of `request`, and its value of each setting that has several.
    pub(super) fn label(&self, request: &Request) -> String {
        fn part<T: ToString>(name: &str, list: &[T], value: Option<T>) -> Option<String> {
            value.filter(|_| list.len() > 1).map(|value| format!("{name}{}", value.to_string()))
        }
        let word = |list: &[bool], value: Option<bool>, words: [&str; 2]| {
            value.filter(|_| list.len() > 1).map(|value| words[usize::from(value)].to_owned())
        };
        let parts = [
            Some(request.algorithm().to_string()),
            part("update ", &self.updates, request.update),
            part("", &self.regularizers, request.regularizer),
            part("", &self.divergences, request.divergence),
            part("order ", &self.orders, request.order),
            part("rate ", &self.rates, request.rate),
            part("strength ", &self.strengths, request.strength),
            part("interval ", &self.intervals, request.interval),
            part("", &self.schedules, request.schedule),
            part("noise ", &self.noises, request.noise),
            part("", &self.feedbacks, request.feedback),
            word(&self.alternations, request.alternate, ["simultaneous", "alternating"]),
            word(&self.averages, request.average, ["last", "average"]),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}

/// Replaces each of `requests` by one for each of the `values` of a `setting`.
fn vary<T: Copy>(
    requests: &mut Vec<Request>,
    values: &[T],
    setting: fn(&mut Request) -> &mut Option<T>,
) -> Result<(), Error> {
    if requests.len().saturating_mul(values.len()) > MOST {
        let reason = format!("the lists make more than {MOST} combinations");
        return Err(Error::out_of_reach(reason, "shorten the lists, or run them in parts"));
    }
    let with = |mut request: Request, value: T| {
        *setting(&mut request) = Some(value);
        request
    };
    if !values.is_empty() {
        *requests =
            requests.iter().flat_map(|&r| values.iter().map(move |&v| with(r, v))).collect();
    }
    Ok(())
}
