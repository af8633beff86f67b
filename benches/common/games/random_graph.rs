//! A token on a random graph, which has cycles, ends and ties.

use nim_core::Game;

/// Each of the `nodes` has up to `most_edges`, which are the same in every run. One end in four is
/// a tie.
#[derive(Clone, Copy, Debug)]
pub struct RandomGraph {
    pub nodes: u32,
    pub most_edges: u32,
}

/// A number below `bound` that looks random, by the mixing of SplitMix64.
fn scatter(node: u32, draw: u32, bound: u32) -> u32 {
    let mut bits = (u64::from(node) << 32 | u64::from(draw)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    (((bits >> 32) * u64::from(bound)) >> 32) as u32
}

impl Game for RandomGraph {
    type Position = u32;
    type Move = u32;

    fn options(&self, node: u32) -> impl Iterator<Item = (u32, u32)> {
        // Node 0 has all its edges, so that it is a start from which most nodes can be reached.
        let edges = if node == 0 { self.most_edges } else { scatter(node, 0, self.most_edges + 1) };
        (0..edges).map(move |edge| (edge, scatter(node, edge + 1, self.nodes)))
    }

    fn is_tie(&self, node: &u32) -> bool {
        node % 4 == 0
    }
}
