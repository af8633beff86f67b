//! The live option iterators of the innermost calls.
//!
//! The other calls only know how many options they have tried, and get a new iterator when the
//! search comes back to them. So options that a game collects in a `Vec` cannot pile up.

use crate::{
    budget::{Meter, Work},
    error::SolveError,
    game::items_held,
};
use alloc::collections::VecDeque;
use core::mem;

pub(super) struct Window<I> {
    live: VecDeque<Live<I>>,
    bytes: usize,
}

struct Live<I> {
    depth: usize,
    options: I,
    bytes: usize,
}

impl<I: Iterator> Window<I> {
    /// An iterator that owns memory may own more than it tells.
    const MOST_LIVE: usize = if mem::needs_drop::<I>() { 32 } else { 1_024 };

    pub(super) fn new() -> Self {
        Self { live: VecDeque::new(), bytes: 0 }
    }

    /// The options of the call at `depth`, after the first `tried`. If they are not live, `make`
    /// gives them all, with the bytes that their position owns.
    #[inline]
    pub(super) fn options(
        &mut self,
        depth: usize,
        tried: usize,
        make: impl FnOnce() -> (I, usize),
        meter: &mut Meter,
    ) -> Result<&mut I, SolveError> {
        self.close_from(depth + 1, meter);
        if tried == 0 {
            self.close_from(depth, meter);
        }
        if self.live.back().is_none_or(|live| live.depth != depth) {
            let (mut options, owned) = make();
            let items = items_held(&options);
            if tried > 0 {
                options.nth(tried - 1);
            }
            // A retry does not pay for finding its place, or it might never get past it.
            if meter.spent() > 0 {
                meter.spend(Work::Read, items + owned / 8);
                meter.spend(Work::Test, tried.saturating_mul(1 + owned / 16));
            }
            let share = meter.memory_limit() / 64;
            let bytes =
                items.saturating_mul(size_of::<I::Item>()).min(share) + size_of::<I>() + owned;
            while self.live.len() >= Self::MOST_LIVE
                || self.live.len() > 1 && self.bytes + bytes > share
            {
                let oldest = self.live.pop_front();
                self.release(oldest, meter);
            }
            meter.hold(bytes)?;
            self.bytes += bytes;
            self.live.push_back(Live { depth, options, bytes });
        }
        Ok(&mut self.live.back_mut().expect("the call's options are live").options)
    }

    /// Drops the iterators of the calls at `depth` and deeper.
    #[inline]
    pub(super) fn close_from(&mut self, depth: usize, meter: &mut Meter) {
        while self.live.back().is_some_and(|live| live.depth >= depth) {
            let newest = self.live.pop_back();
            self.release(newest, meter);
        }
    }

    #[inline]
    fn release(&mut self, closed: Option<Live<I>>, meter: &mut Meter) {
        let bytes = closed.map_or(0, |live| live.bytes);
        self.bytes -= bytes;
        meter.release(bytes);
    }
}
