//! What `play` and `solve` share.

pub mod exit;
pub mod lines;

use nim_core::{ParseError, Position, Rules, RulesError};

/// Reads the rules from an argument.
///
/// The library reads whatever starts with a digit as an octal code, but a newcomer who types `1-3`
/// or `4,5,6` means takes.
pub fn rules(text: &str) -> Result<Rules, String> {
    const ADVICE: &str = "write takes as `take:1-3` or `take:1,3,4`, and an octal code as `0.77`";
    let is_bare_list = text.parse::<Position>().is_ok();
    text.parse().map_err(|error| match error {
        ParseError::BadRules { reason: RulesError::BadOctalStart, .. } => ADVICE.into(),
        _ if is_bare_list => ADVICE.into(),
        _ => error.to_string(),
    })
}

/// The position in the notation, with its number of heaps if that looks like one large number.
pub fn unmistakable(at: &Position) -> String {
    match at.heaps() {
        [1..=999, groups @ ..]
            if !groups.is_empty() && groups.iter().all(|group| (100..=999).contains(group)) =>
        {
            format!("{at} ({} heaps)", at.heaps().len())
        }
        _ => at.to_string(),
    }
}
