//! Nine Men's Morris: place nine men, then slide them. A mill of three takes one of the other's.

use nim_core::Game;

/// A player with three men may jump. One with two men or no move has lost, and play can repeat.
#[derive(Clone, Copy, Debug)]
pub struct Morris;

/// The men of the player to move, and those of the other. Each ring of eight points has a byte,
/// which starts at a corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Men {
    mine: u32,
    theirs: u32,
    /// How many men both players together have yet to place.
    in_hand: u8,
}

/// The points on which the mover's men change, and the man that is taken, if any.
pub type Step = [u32; 2];

const POINTS: u32 = 0xff_ffff;
const CORNERS: u32 = 0x55_5555;

fn forwards(men: u32) -> u32 {
    (men << 1 & 0xfe_fefe) | (men >> 7 & 0x01_0101)
}

fn backwards(men: u32) -> u32 {
    (men >> 1 & 0x7f_7f7f) | (men << 7 & 0x80_8080)
}

fn neighbours(men: u32) -> u32 {
    forwards(men) | backwards(men) | ((men & !CORNERS) << 8 | (men & !CORNERS) >> 8) & POINTS
}

fn in_mills(men: u32) -> u32 {
    let middles = men & forwards(men) & backwards(men) & !CORNERS;
    let spokes = men & men >> 8 & men >> 16 & !CORNERS;
    middles | forwards(middles) | backwards(middles) | (spokes * 0x01_0101)
}

fn take_first(men: &mut u32) -> Option<u32> {
    let first = *men & men.wrapping_neg();
    *men ^= first;
    (first != 0).then_some(first)
}

impl Morris {
    pub const START: Men = Men { mine: 0, theirs: 0, in_hand: 18 };

    /// The lead in men, which count eight times, and in free points beside them.
    pub fn evaluate(&self, &Men { mine, theirs, in_hand }: &Men) -> i32 {
        let worth =
            |men: u32| 8 * men.count_ones() + (neighbours(men) & !(mine | theirs)).count_ones();
        worth(mine) as i32 - worth(theirs) as i32 + 8 * i32::from(in_hand % 2)
    }

    pub fn play(at: Men, [changed, taken]: Step) -> Men {
        Men {
            mine: at.theirs ^ taken,
            theirs: at.mine ^ changed,
            in_hand: at.in_hand.saturating_sub(1),
        }
    }
}

impl Game for Morris {
    type Position = Men;
    type Move = Step;

    fn options(&self, at: Men) -> impl Iterator<Item = (Step, Men)> {
        let (free, men) = (POINTS & !(at.mine | at.theirs), at.mine.count_ones());
        let is_in_play = men + u32::from(at.in_hand).div_ceil(2) > 2;
        let loose =
            Some(at.theirs & !in_mills(at.theirs)).filter(|&it| it != 0).unwrap_or(at.theirs);
        // A bit beyond the board stands for the hand.
        let mut sources = if !is_in_play {
            0
        } else if at.in_hand > 0 {
            POINTS + 1
        } else {
            at.mine
        };
        let (mut from, mut changed, mut targets, mut victims) = (0, 0, 0, 0);
        std::iter::from_fn(move || {
            if victims == 0 {
                while targets == 0 {
                    from = take_first(&mut sources)? & POINTS;
                    targets =
                        if at.in_hand > 0 || men == 3 { free } else { free & neighbours(from) };
                }
                let to = take_first(&mut targets)?;
                changed = from | to;
                victims = if in_mills(at.mine ^ changed) & to != 0 { loose } else { 0 };
            }
            let step = [changed, take_first(&mut victims).unwrap_or(0)];
            Some((step, Self::play(at, step)))
        })
    }
}
