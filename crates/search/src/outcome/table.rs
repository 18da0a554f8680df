//! The transposition table of an outcome search: bounded, and shared by its threads. It holds whole
//! keys, so it may forget a position but never mistakes one for another.

use std::hash::{BuildHasher, Hash};
use std::sync::Mutex;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use foldhash::fast::FixedState;
use outplay_base::{Budget, Claim, lock};

use crate::Error;

/// How many positions share one key.
pub const CASES: u8 = 8;

const SEGMENTS: usize = 16;

/// The buckets of each segment of a new table.
const FIRST_BUCKETS: usize = 16;

/// A table takes at most so many bytes, unless the run has a limit on memory.
const MOST_BYTES: u64 = 2_000_000_000;

/// How many times as large a table becomes.
const GROWTH: usize = 4;

/// A position of an outcome search, with the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Node<K> {
    /// All that it has in common with the other cases.
    pub key: K,
    /// Which of the [`CASES`] of that key it is: the player to move, or the size of a Nim heap.
    pub case: u8,
}

/// The hash of `key`. It is the same in every run, and so is what the table forgets.
#[inline]
pub fn hash_of(key: &impl Hash) -> u64 {
    FixedState::default().hash_one(key)
}

/// What is known of one key. From the highest bits down: some of its hash, the logarithm of the work
/// that it took, the cases that are lost, and those that are won. It is 0 in an empty place.
#[derive(Clone, Copy)]
struct Record(u32);

impl Record {
    const WORK_AT: u32 = 2 * CASES as u32;
    const TAG_AT: u32 = Self::WORK_AT + 5;

    fn new(hash: u64, work: u64, [won, lost]: [u8; 2]) -> Self {
        let work = (work | 1).ilog2().min(30) + 1;
        let cases = u32::from(lost) << CASES | u32::from(won);
        Self((hash as u32) << Self::TAG_AT | work << Self::WORK_AT | cases)
    }

    #[inline]
    fn may_have(self, hash: u64) -> bool {
        (self.0 ^ (hash as u32) << Self::TAG_AT) >> Self::TAG_AT == 0 && self.0 != 0
    }

    #[inline]
    fn work(self) -> u32 {
        self.0 >> Self::WORK_AT & 31
    }

    #[inline]
    fn wins(self, case: u8) -> Option<bool> {
        let cases = self.0 >> case;
        (cases & (1 << CASES | 1) != 0).then_some(cases & 1 == 1)
    }

    /// With the cases of `other`, which is of the same key, and the greater work of the two.
    fn merged(self, other: Self) -> Self {
        Self(self.0.max(other.0) | (self.0 | other.0) & ((1 << Self::WORK_AT) - 1))
    }
}

/// The records are written under the lock. They are read without it only to rule a key out.
#[derive(Default)]
#[repr(C)]
struct Bucket<K> {
    records: [AtomicU32; 2],
    keys: Mutex<[K; 2]>,
}

impl<K: Clone + Eq> Bucket<K> {
    /// Adds the `new` record of `key`, which has this `hash`. The key that took less work makes room.
    #[inline]
    fn put(records: &[AtomicU32; 2], keys: &mut [K; 2], key: &K, hash: u64, new: Record) {
        let old = records.each_ref().map(|record| Record(record.load(Relaxed)));
        match (0..2).find(|&place| old[place].may_have(hash) && keys[place] == *key) {
            Some(place) => records[place].store(old[place].merged(new).0, Relaxed),
            None => {
                let place = usize::from(old[1].work() < old[0].work());
                keys[place].clone_from(key);
                records[place].store(new.0, Relaxed);
            }
        }
    }
}

/// A part of the table. Parts grow one by one, so little is held twice, and threads can share that out.
type Segment<K> = Vec<Bucket<K>>;

/// The place of `hash` in a segment of so many `buckets`.
#[inline]
fn place(hash: u64, buckets: usize) -> usize {
    ((u128::from(hash << SEGMENTS.ilog2()) * buckets as u128) >> 64) as usize
}

/// Gives `segment` so many `buckets`.
fn resize<K: Clone + Default + Eq + Hash>(segment: &mut Segment<K>, buckets: usize) {
    let empty = Vec::from_iter(std::iter::repeat_with(Bucket::default).take(buckets));
    for Bucket { records, keys } in std::mem::replace(segment, empty) {
        let entries = records
            .map(AtomicU32::into_inner)
            .into_iter()
            .zip(keys.into_inner().unwrap_or_default());
        for (record, key) in entries.filter(|&(record, _)| record != 0) {
            let hash = hash_of(&key);
            let Bucket { records, keys } = &mut segment[place(hash, buckets)];
            Bucket::put(
                records,
                keys.get_mut().expect("the lock is new"),
                &key,
                hash,
                Record(record),
            );
        }
    }
}

pub(super) struct TranspositionTable<K> {
    segments: [Segment<K>; SEGMENTS],
    /// The bytes of a bucket, with what its keys hold on the heap.
    bucket_bytes: u64,
    most_bytes: u64,
    claim: Claim,
}

impl<K: Clone + Default + Eq + Hash + Send> TranspositionTable<K> {
    /// A table of keys that each hold about so many `heap_bytes`.
    pub(super) fn new(heap_bytes: usize, budget: &Budget) -> Self {
        let mut segments: [Segment<K>; SEGMENTS] = Default::default();
        segments.iter_mut().for_each(|segment| resize(segment, FIRST_BUCKETS));
        Self {
            segments,
            bucket_bytes: (size_of::<Bucket<K>>() + 2 * heap_bytes) as u64,
            most_bytes: budget.room_for_cache(MOST_BYTES),
            claim: budget.claim("the outcome search"),
        }
    }

    #[inline]
    fn bucket(&self, hash: u64) -> &Bucket<K> {
        let segment = &self.segments[(hash >> (64 - SEGMENTS.ilog2())) as usize];
        &segment[place(hash, segment.len())]
    }

    /// Reads from where `hash` leads, for [`preload`](crate::preload).
    #[inline]
    pub(super) fn touch(&self, hash: u64) -> u32 {
        self.bucket(hash).records[0].load(Relaxed)
    }

    /// Whether the player to move wins `node`, whose key has this `hash`.
    #[inline]
    pub(super) fn get(&self, node: &Node<K>, hash: u64) -> Option<bool> {
        let bucket = self.bucket(hash);
        let record = |place: usize| Record(bucket.records[place].load(Relaxed));
        let may_tell = |record: Record| record.may_have(hash) && record.wins(node.case).is_some();
        if !may_tell(record(0)) && !may_tell(record(1)) {
            return None;
        }
        let keys = lock(&bucket.keys);
        let place = (0..2).find(|&place| may_tell(record(place)) && keys[place] == node.key)?;
        record(place).wins(node.case)
    }

    /// Notes the cases of `key` that are won and lost, which took so much `work` to tell.
    #[inline]
    pub(super) fn put(&self, key: &K, hash: u64, cases: [u8; 2], work: u64) {
        let Bucket { records, keys } = self.bucket(hash);
        Bucket::put(records, &mut lock(keys), key, hash, Record::new(hash, work, cases));
    }

    /// Grows by so many `threads`, if it may, once so many positions have been `stored` that it is
    /// getting full.
    pub(super) fn make_room(&mut self, stored: u64, threads: usize) -> Result<(), Error> {
        let (size, row_bytes) = (self.segments[0].len(), self.bucket_bytes * SEGMENTS as u64);
        let larger = ((GROWTH * size) as u64).min(self.most_bytes / row_bytes) as usize;
        if stored < (2 * SEGMENTS * size) as u64 || larger < size + size / 2 {
            return Ok(());
        }
        self.claim
            .resize(larger as u64 * row_bytes + (threads * size) as u64 * self.bucket_bytes)?;
        let grow =
            |share: &mut [Segment<K>]| share.iter_mut().for_each(|segment| resize(segment, larger));
        let (own, others) = self.segments.split_at_mut(SEGMENTS.div_ceil(threads));
        std::thread::scope(|scope| {
            others.chunks_mut(own.len()).for_each(|share| drop(scope.spawn(move || grow(share))));
            grow(own);
        });
        Ok(())
    }
}
