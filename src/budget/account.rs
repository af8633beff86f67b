//! Memory that is dropped as a whole.

use super::Meter;
use crate::error::SolveError;
use core::{mem, ops::Deref};

/// A value, with the bytes that were booked while it grew.
///
/// Anything that is dropped before the rest of a solver, such as an engine or a quotient in
/// progress, lives in an account. Closing the account gives back exactly what was booked, so no
/// type has to add up its own bytes. An account may hold others, and then includes their bytes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Account<T> {
    value: T,
    bytes: usize,
}

impl<T> Account<T> {
    /// An account for what `make` builds. If that fails, what it had booked is given back.
    pub(crate) fn open(
        meter: &mut Meter,
        make: impl FnOnce(&mut Meter) -> Result<T, SolveError>,
    ) -> Result<Self, SolveError> {
        let mut bytes = 0;
        let value = meter.recording(&mut bytes, make).inspect_err(|_| meter.release(bytes))?;
        Ok(Self { value, bytes })
    }

    /// Changes the value. All that `change` books or releases must belong to the value, except for
    /// what it books [for the question](Meter::for_question).
    #[inline]
    pub(crate) fn with<R>(
        &mut self,
        meter: &mut Meter,
        change: impl FnOnce(&mut T, &mut Meter) -> R,
    ) -> R {
        meter.recording(&mut self.bytes, |meter| change(&mut self.value, meter))
    }

    /// Gives back all that was booked. The caller drops the value, or books again what it keeps.
    pub(crate) fn close(self, meter: &mut Meter) -> T {
        meter.release(self.bytes);
        self.value
    }

    /// Drops the value, and starts again with an empty one.
    pub(crate) fn clear(&mut self, meter: &mut Meter)
    where
        T: Default,
    {
        mem::take(self).close(meter);
    }

    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }
}

impl<T> Deref for Account<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.value
    }
}

/// The same as an [`Account`] for progress that may be dropped before its question ends, such as
/// the goals of a search that is given up while another method goes on. It notes exactly the bytes
/// that an `Account` leaves out: those booked [for the question](Meter::for_question).
#[derive(Clone, Debug, Default)]
pub(crate) struct ProgressAccount<T>(Account<T>);

impl<T: Default> ProgressAccount<T> {
    pub(crate) fn with<R>(
        &mut self,
        meter: &mut Meter,
        change: impl FnOnce(&mut T, &mut Meter) -> R,
    ) -> R {
        let before = meter.question_growth();
        let result = change(&mut self.0.value, meter);
        self.0.bytes = self.0.bytes.wrapping_add(meter.question_growth().wrapping_sub(before));
        result
    }

    pub(crate) fn clear(&mut self, meter: &mut Meter) {
        meter.for_question(|meter| self.0.clear(meter));
    }

    pub(crate) fn bytes(&self) -> usize {
        self.0.bytes
    }
}
