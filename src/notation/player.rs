//! Players: `first` and `second`.

use super::{padded, reader::Reader};
use crate::{error::ParseError, player::Player};
use core::{fmt, str::FromStr};

fn name(player: Player) -> &'static str {
    match player {
        Player::First => "first",
        Player::Second => "second",
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(f, |out| out.write_str(name(*self)))
    }
}

impl FromStr for Player {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut reader = Reader::new(text);
        let unknown = reader.unknown_word("`first` or `second`");
        let player =
            [Self::First, Self::Second].into_iter().find(|&player| reader.accept(name(player)));
        let player = player.ok_or(unknown)?;
        reader.expect_end("nothing after the player").map(|()| player)
    }
}
