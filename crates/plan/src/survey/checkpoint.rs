//! The file in which a long search for a period keeps its values.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter};
use std::path::Path;

use outplay_base::{BILLION, Budget, Error, MILLION, Setting, Steps};
use outplay_heaps::{Sequence, Unreadable};

/// The least work between two saves. It grows with the run, up to the most.
const LEAST_INTERVAL: Steps = BILLION;
const MOST_INTERVAL: Steps = 600 * BILLION;

/// Whatever the interval, there is this much work between two saves for each megabyte saved.
const WORK_PER_MEGABYTE: Steps = 40 * MILLION;

pub(super) struct Checkpoint<'a> {
    path: &'a Path,
    budget: &'a Budget,
    /// How many values the file holds.
    saved: u64,
    /// The run's steps at which the next save is due.
    due: Steps,
}

impl<'a> Checkpoint<'a> {
    /// Moves `sequence` on to where the file at `path` left it, or else makes that file.
    pub(super) fn open(
        path: &'a Path,
        sequence: &mut Sequence,
        budget: &'a Budget,
    ) -> Result<Self, Error> {
        let mut checkpoint = Self { path, budget, saved: 0, due: budget.spent() + LEAST_INTERVAL };
        match resumed(path, sequence, budget) {
            Ok(resumed) => *sequence = resumed,
            Err(Unreadable::Io(error)) if error.kind() == io::ErrorKind::NotFound => {
                // If it cannot be written, that is better known before the work than after it.
                checkpoint
                    .replace(sequence)
                    .map_err(|error| Error::input(checkpoint.cannot_write(&error)))?;
            }
            Err(Unreadable::Limit(stop)) => return Err(stop),
            Err(why) => {
                return Err(Error::input(format!("{} {why}", path.display())).advise(
                    "it was left as it is; give {} another name to start afresh",
                    &[Setting::Checkpoint],
                ));
            }
        }
        checkpoint.saved = sequence.count();
        checkpoint.remove_old_drafts();
        Ok(checkpoint)
    }

    pub(super) fn save_if_due(&mut self, sequence: &Sequence) -> Result<(), Error> {
        if self.budget.spent() < self.due { Ok(()) } else { self.save(sequence) }
    }

    pub(super) fn save(&mut self, sequence: &Sequence) -> Result<(), Error> {
        if sequence.count() > self.saved {
            self.replace(sequence).map_err(|error| {
                let help = format!(
                    "the file still holds its {} values, and a new run goes on from them",
                    self.saved
                );
                Error::out_of_reach(self.cannot_write(&error), help)
            })?;
            self.saved = sequence.count();
        }
        let interval = (self.budget.spent() / 10).clamp(LEAST_INTERVAL, MOST_INTERVAL);
        self.due = self.budget.spent() + interval.max(self.saved / MILLION * WORK_PER_MEGABYTE);
        Ok(())
    }

    /// Writes a draft in full, and only then gives it the file's name.
    fn replace(&self, sequence: &Sequence) -> io::Result<()> {
        let draft = tempfile::Builder::new()
            .prefix(&self.draft_prefix())
            .make_in(self.folder(), |path| File::create_new(path))?;
        // The lock tells other runs that the draft is not abandoned. Not every system has locks.
        let _ = draft.as_file().try_lock();
        let mut writer = BufWriter::new(draft.as_file());
        sequence.save(&mut writer)?;
        writer.into_inner()?.sync_all()?;
        draft.persist(self.path)?;
        Ok(())
    }

    /// Removes the drafts of runs that were killed as they saved. Failing to is harmless.
    fn remove_old_drafts(&self) {
        let prefix = self.draft_prefix();
        for entry in fs::read_dir(self.folder()).into_iter().flatten().flatten() {
            if entry.file_name().as_encoded_bytes().starts_with(prefix.as_encoded_bytes())
                && File::open(entry.path()).is_ok_and(|draft| draft.try_lock().is_ok())
            {
                let _ = fs::remove_file(entry.path());
            }
        }
    }

    fn draft_prefix(&self) -> OsString {
        let name = self.path.file_name().unwrap_or_default();
        OsString::from_iter([".".as_ref(), name, ".outplay-draft-".as_ref()])
    }

    fn folder(&self) -> &Path {
        self.path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
    }

    fn cannot_write(&self, error: &io::Error) -> String {
        format!("cannot write {}: {}", self.path.display(), error.kind())
    }
}

fn resumed(path: &Path, sequence: &Sequence, budget: &Budget) -> Result<Sequence, Unreadable> {
    // Opening a pipe or a device could wait for ever.
    if !fs::metadata(path)?.is_file() {
        return Err(Unreadable::Foreign);
    }
    let file = File::open(path)?;
    sequence.resumed(BufReader::new(&file), file.metadata()?.len(), budget)
}
