//! What `play` and `solve` share.

pub mod exit;
pub mod lines;

use nim_core::{ParseError, Position, Rules, RulesError};

/// The library reads the full-width comma of East Asian keyboards too.
pub const COMMAS: [char; 2] = [',', '，'];

/// Reads the rules from an argument.
///
/// The library reads whatever starts with a digit as an octal code, but a newcomer who types `1-3`
/// or `4,5,6` means takes.
pub fn rules(text: &str) -> Result<Rules, String> {
    const ADVICE: &str = "write takes as `take:1-3` or `take:1,3,4`, and an octal code as `0.77`";
    let is_bare_list = text.parse::<Position>().is_ok();
    let rules: Rules = text.parse().map_err(|error| match error {
        ParseError::BadRules { reason: RulesError::BadOctalStart, .. } => ADVICE.into(),
        ParseError::Ambiguous { .. } if text.trim_start().starts_with('[') => error.to_string(),
        _ if is_bare_list => ADVICE.into(),
        _ => error.to_string(),
    })?;
    // A comma may be the point of a code. `0,77` and `4,07` are no takes, but `4,5` may be.
    let after_comma = text.split_once(COMMAS).map_or("", |(_, rest)| rest);
    let digits = String::from_iter(after_comma.chars().take_while(|typed| typed.is_numeric()));
    if rules.to_string().starts_with("4.") && digits.starts_with(|first| first != '0') {
        return Err(format!(
            "are these takes or an octal code? Write `take:4,{digits}` for the takes, \
             and `4.{digits}` for the code"
        ));
    }
    Ok(rules)
}

/// Reads the heaps from arguments.
///
/// The library reads `1,500` as two heaps, since it prints them so. A person as likely means one.
pub fn heaps(words: &[String]) -> Result<Position, String> {
    let text = words.join(" ");
    let at = text.parse().map_err(|error| format!("in the heaps `{text}`: {error}"))?;
    doubt_about_thousands(&text).map_or(Ok(at), Err)
}

/// The question to ask if `text` is a list of heaps, but also one number with grouped thousands.
pub fn doubt_about_thousands(text: &str) -> Option<String> {
    let text = text.trim();
    let whole = text.split_once('.').filter(|(_, zeros)| zeros.chars().all(char::is_numeric));
    let whole = whole.map_or(text, |(whole, _)| whole);
    if !whole.chars().all(|typed| typed.is_numeric() || COMMAS.contains(&typed)) {
        return None;
    }
    let count = text.parse().ok().filter(looks_like_one_number)?.heaps().len();
    let (one, several) = (whole.replace(COMMAS, ""), whole.replace(COMMAS, " "));
    Some(format!(
        "is `{text}` one heap or {count}? Write one as `{one}`, and {count} as `{several}`"
    ))
}

/// The position in the notation, with its number of heaps if that looks like one large number.
pub fn unmistakable(at: &Position) -> String {
    if looks_like_one_number(at) {
        format!("{at} ({} heaps)", at.heaps().len())
    } else {
        at.to_string()
    }
}

fn looks_like_one_number(at: &Position) -> bool {
    let [1..=999, groups @ ..] = at.heaps() else { return false };
    !groups.is_empty() && groups.iter().all(|group| (100..=999).contains(group))
}
