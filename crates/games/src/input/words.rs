//! The words of a file, or the rows of a grid, below the counts that contests put above them.

use outplay_input::{Question, Reader, counted, integer, shown, valid_text};
use outplay_search::Error;

use super::Arg;

/// A text as lines of words.
pub(super) struct Lines<'a> {
    /// The first lines, which may be counts, and the numbers in them.
    above: Vec<&'a str>,
    counts: Vec<i128>,
    below: Vec<&'a str>,
}

/// The most lines of counts, and the most digits of one.
const COUNT_LINES: usize = 2;
const COUNT_DIGITS: usize = 8;

fn counts_in(line: &str) -> Option<Vec<i128>> {
    let is_plain =
        |word: &str| word.len() <= COUNT_DIGITS && (word == "0" || !word.starts_with('0'));
    line.split_whitespace().map(|word| integer(word).filter(|_| is_plain(word))).collect()
}

fn text(word: &str) -> Result<Arg, Error> {
    valid_text(word).map(|word| Arg::Text(word.into()))
}

impl<'a> Lines<'a> {
    pub(super) fn new(reader: &Reader<'a>) -> Result<Self, Error> {
        let mut below = Vec::from_iter(
            reader.content()?.lines().map(str::trim).filter(|line| !line.is_empty()),
        );
        let tops = below.iter().take(COUNT_LINES.min(below.len().saturating_sub(1)));
        let counts = Vec::from_iter(tops.map_while(|line| counts_in(line)));
        // A second line of counts stands only below a count of test cases.
        let lines = match reader.layout.header {
            Some(false) => 0,
            _ if counts.len() == 2 && counts[0] == [1] => 2,
            Some(true) => below.len().min(1),
            None => counts.len().min(1),
        };
        let above = below.drain(..lines).collect();
        Ok(Self {
            above,
            counts: counts.into_iter().take(lines).next_back().unwrap_or_default(),
            below,
        })
    }

    fn all(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.below.iter().flat_map(|line| line.split_whitespace())
    }

    /// Whether one of the counts is the number of words or lines, or the length of the first word.
    fn counts_fit(&self) -> bool {
        let sizes = [
            self.all().count(),
            self.below.len(),
            self.all().next().map_or(0, |word| word.chars().count()),
        ];
        sizes.iter().any(|&size| self.counts.contains(&(size as i128)))
    }

    /// Whether it has words and no numbers, but for counts that fit them.
    pub(super) fn has_only_words(&self) -> bool {
        let has_no_digit = |word: &str| !word.contains(char::is_numeric);
        !self.below.is_empty()
            && self.all().all(has_no_digit)
            && (self.counts.is_empty() || self.counts_fit())
    }

    /// Leaves out the counts, or takes them as words if that is what they are.
    fn settle(&mut self, reader: &mut Reader<'a>) -> Result<(), Error> {
        let (Some(&first), Some(&last)) = (self.above.first(), self.above.last()) else {
            return Ok(());
        };
        let is_like_data = self.all().all(|word| integer(word).is_some());
        let doubt = format!("`{}` may be counts of what is below it, or may be data", shown(last));
        let are_counts = match (self.counts_fit(), is_like_data) {
            _ if reader.layout.header == Some(true) => true,
            (true, false) => true,
            (false, true) => false,
            _ => reader.settle(Question::Header, last, &doubt)?,
        };
        if are_counts {
            reader.skip_lines(first, last, "counts");
        } else {
            self.below.splice(..0, self.above.drain(..));
        }
        Ok(())
    }

    /// Its words as a list, and what they are. If `unwraps`, a word that stands alone and is not
    /// counted as 1 is given as a string.
    pub(super) fn words(
        mut self,
        reader: &mut Reader<'a>,
        unwraps: bool,
    ) -> Result<(String, Arg), Error> {
        self.settle(reader)?;
        let words: Vec<Arg> = self.all().map(text).collect::<Result<_, _>>()?;
        match &words[..] {
            [Arg::Text(word)] if unwraps && (self.counts != [1] || word.chars().count() == 1) => {
                Ok((
                    format!("a word of {}", counted(word.chars().count(), "letter")),
                    words[0].clone(),
                ))
            }
            _ => Ok((counted(words.len(), "word"), Arg::List(words))),
        }
    }

    /// Its rows, and what they are: lists if they hold several numbers, and else strings.
    pub(super) fn grid(mut self, reader: &mut Reader<'a>) -> Result<(String, Arg), Error> {
        let cells =
            |line: &'a str| line.split([',', ';', ' ', '\t']).filter(|cell| !cell.is_empty());
        let widths =
            Vec::from_iter(self.above.iter().chain(&self.below).map(|line| cells(line).count()));
        // A line of another width is no row.
        match (self.above.last(), widths.iter().all(|&width| width == widths[0])) {
            (Some(last), false) if self.counts_fit() => {
                reader.skip_lines(self.above[0], last, "counts")
            }
            _ => self.settle(reader)?,
        }
        let all = || self.below.iter().flat_map(|line| cells(line));
        let has_numbers =
            all().count() > self.below.len() && all().all(|cell| integer(cell).is_some());
        let (mut rows, mut first_width) = (Vec::new(), None);
        for &line in &self.below {
            let (row, width) = if has_numbers {
                (
                    Arg::List(cells(line).filter_map(integer).map(Arg::Int).collect()),
                    cells(line).count(),
                )
            } else if cells(line).count() == 1 || cells(line).all(|cell| cell.chars().count() == 1)
            {
                let row = String::from_iter(cells(line));
                (text(&row)?, row.chars().count())
            } else {
                return Err(reader.mistake(
                    line,
                    format!(
                        "expected a row of characters or of numbers, and found `{}`",
                        shown(line)
                    ),
                ));
            };
            let first = *first_width.get_or_insert(width);
            if width != first {
                return Err(reader.mistake(
                    line,
                    format!("this row has {}, and the first has {first}", counted(width, "cell")),
                ));
            }
            rows.push(row);
        }
        let width = first_width.ok_or_else(|| Error::input("there are no rows"))?;
        Ok((
            format!("{} of {}", counted(rows.len(), "row"), counted(width, "cell")),
            Arg::List(rows),
        ))
    }
}
