//! How the work and the memory of one move are shared out.
//!
//! Work is counted in *ticks*, which are fractions of a step. A *call* is the steps that the
//! engine's limits allow one question.
//!
//! | The game has | The proof | All else, which draws on the [`Allowance`] |
//! |---|---|---|
//! | an estimate | a quarter of a call | a call |
//! | none | a call, so that it succeeds whenever the user's own would | a quarter |
//! | none, and the engine knows it to be scored | a quarter | a quarter |
//!
//! With no estimate, a proof that fails in a scored game earns the guess another call. Scored games
//! and those with an estimate are mostly large boards, where a guess makes better use of the steps.

use crate::budget::{Limits, TICKS_PER_STEP};

const QUARTERS: u64 = 4;

/// Higher limits count as so many steps, or a guess would never end under no limits at all.
const MOST_STEPS: u64 = 100_000_000;

/// The ticks for choosing among moves of one proven verdict, unless a quarter of the proof's is
/// more. More would set better traps in large games, and slow down positions that are quickly
/// proven.
const TICKS_AFTER_A_PROOF: u64 = 100_000 * TICKS_PER_STEP;

/// Under any limits there are so many ticks, and so much room. They are enough to see a win or a
/// threat on a small board.
const LEAST_TICKS: u64 = 1_000 * TICKS_PER_STEP;
const LEAST_ROOM: usize = 256 << 10;
/// However large a position is, there are ticks to make it so many times.
const LEAST_MADE: u64 = 128;

/// One tick in so many is kept back, to check that the chosen move is no blunder.
const LAST_CHECK_SHARE: u64 = 16;

/// The memory limit is so many rooms. About four are in use at the worst.
const ROOMS: usize = 16;

/// What is left for one move.
pub(super) struct Allowance {
    pub(super) ticks: u64,
    /// The bytes of one tree or table.
    pub(super) room: usize,
    /// The ticks that it takes to make a position.
    pub(super) price: u64,
    /// The ticks of one call.
    pub(super) call: u64,
    /// Ticks for moves that turn out to be blunders. Under a threat, nearly all moves do.
    pub(super) for_blunders: u64,
    /// The ticks that are kept back for the last check.
    pub(super) reserve: u64,
    pub(super) proof_steps: u64,
}

impl Allowance {
    pub(super) fn new(limits: Limits, has_estimate: bool, is_scored: bool, price: u64) -> Self {
        let call = limits.steps.min(MOST_STEPS) * TICKS_PER_STEP;
        let proof_steps = limits.steps / if has_estimate || is_scored { QUARTERS } else { 1 };
        let ticks = if has_estimate { call } else { call / QUARTERS };
        let ticks = ticks.max(LEAST_TICKS).max(price * LEAST_MADE);
        let room = (limits.memory.min(Limits::default().memory) / ROOMS).max(LEAST_ROOM);
        let reserve = ticks / LAST_CHECK_SHARE;
        let ticks = ticks - reserve;
        Self { ticks, room, price, call, for_blunders: call, reserve, proof_steps }
    }

    pub(super) fn spend(&mut self, ticks: u64) {
        self.ticks = self.ticks.saturating_sub(ticks);
    }

    /// Takes over ticks from a proof that is not needed, as the verdict is known.
    pub(super) fn skip_the_proof(&mut self) {
        self.after_the_proof(0, true);
    }

    /// Takes over some of the ticks that the proof has not `spent`, and returns how many.
    pub(super) fn after_the_proof(&mut self, spent: u64, has_succeeded: bool) -> u64 {
        let unspent = self.proof_steps.saturating_mul(TICKS_PER_STEP).saturating_sub(spent);
        let unspent = unspent.min(TICKS_AFTER_A_PROOF);
        self.ticks += unspent;
        if has_succeeded {
            self.ticks = self.ticks.min(TICKS_AFTER_A_PROOF.max(spent / QUARTERS));
        }
        unspent
    }
}
