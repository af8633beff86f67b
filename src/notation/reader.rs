//! Reading characters and numbers as people type them.

use crate::error::ParseError;
use alloc::string::String;
use core::{iter, str::Chars};

/// A place in a text. It sees each character in its [`plain`] form, so the parsers above it need
/// know nothing of letter case or typography. To look ahead, they read from a clone.
#[derive(Clone)]
pub(super) struct Reader<'a> {
    rest: Chars<'a>,
    column: usize,
}

impl<'a> Reader<'a> {
    /// A reader at the first character that is not blank.
    pub(super) fn new(text: &'a str) -> Self {
        let mut reader = Self { rest: text.chars(), column: 1 };
        reader.skip_blanks();
        reader
    }

    pub(super) fn column(&self) -> usize {
        self.column
    }

    pub(super) fn peek(&self) -> Option<char> {
        self.peek_as_typed().map(plain)
    }

    pub(super) fn peek_as_typed(&self) -> Option<char> {
        self.rest.clone().next()
    }

    /// Passes over the next character and returns its plain form, if that is wanted.
    pub(super) fn next_if(&mut self, wanted: impl Fn(char) -> bool) -> Option<char> {
        let found = self.peek().filter(|&found| wanted(found))?;
        self.rest.next();
        self.column += 1;
        Some(found)
    }

    pub(super) fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> String {
        iter::from_fn(|| self.next_if(&wanted)).collect()
    }

    pub(super) fn skip(&mut self, characters: usize) {
        self.column += self.rest.by_ref().take(characters).count();
    }

    pub(super) fn skip_while(&mut self, wanted: impl Fn(char) -> bool) {
        while self.next_if(&wanted).is_some() {}
    }

    pub(super) fn skip_blanks(&mut self) {
        self.skip_while(|found| found == ' ');
    }

    /// Passes over `token` and the blanks around it, if it comes next.
    pub(super) fn accept(&mut self, token: &str) -> bool {
        let mut ahead = self.clone();
        ahead.skip_blanks();
        let found = token.chars().all(|wanted| ahead.next_if(|found| found == wanted).is_some());
        if found {
            ahead.skip_blanks();
            *self = ahead;
        }
        found
    }

    /// Passes over the first of `tokens` that comes next, if any does.
    pub(super) fn accept_any(&mut self, tokens: &[&str]) -> bool {
        tokens.iter().any(|token| self.accept(token))
    }

    pub(super) fn expect(&mut self, token: &str, expected: &'static str) -> Result<(), ParseError> {
        self.skip_blanks();
        if self.accept(token) { Ok(()) } else { Err(self.unexpected(expected)) }
    }

    pub(super) fn expect_end(&mut self, expected: &'static str) -> Result<(), ParseError> {
        self.skip_blanks();
        if self.peek().is_none() { Ok(()) } else { Err(self.unexpected(expected)) }
    }

    pub(super) fn unexpected(&self, expected: &'static str) -> ParseError {
        let column = self.column;
        match self.peek_as_typed() {
            Some(found) => ParseError::UnexpectedCharacter { column, found, expected },
            None => ParseError::UnexpectedEnd { column, expected },
        }
    }

    /// Passes over a word, if it comes next. Blanks, hyphens, apostrophes and accents may follow
    /// any of its letters, so `dawsonskayles` matches both `Dawson's Kayles` and `dawsons-kayles`.
    pub(super) fn accept_word(&mut self, letters: &str) -> bool {
        const COMBINING_GRAVE: char = '\u{300}';
        let mut ahead = self.clone();
        for wanted in letters.chars() {
            if ahead.next_if(|found| found == wanted).is_none() {
                return false;
            }
            ahead.skip_while(|found| matches!(found, ' ' | '-' | '_' | '\'' | COMBINING_GRAVE));
        }
        *self = ahead;
        true
    }

    pub(super) fn is_at_letter(&self) -> bool {
        self.peek().is_some_and(char::is_alphabetic)
    }

    /// The error for a place where none of the `expected` words stands. It speaks of an unknown
    /// name only if some other word stands there.
    pub(super) fn unknown_word(&self, expected: &'static str) -> ParseError {
        let column = self.column;
        if self.is_at_letter() {
            ParseError::UnknownName { column, expected }
        } else {
            self.unexpected(expected)
        }
    }

    /// Reads `inside`, and one pair of brackets of any kind around it if there is one.
    pub(super) fn maybe_in_brackets<T>(
        &mut self,
        inside: impl FnOnce(&mut Self) -> Result<T, ParseError>,
    ) -> Result<T, ParseError> {
        let pairs = [
            ("(", ")", "a whole number or `)`"),
            ("[", "]", "a whole number or `]`"),
            ("{", "}", "a whole number or `}`"),
        ];
        let pair = pairs.into_iter().find(|(open, ..)| self.accept(open));
        let value = inside(self)?;
        pair.map_or(Ok(()), |(_, close, expected)| self.expect(close, expected))?;
        Ok(value)
    }

    /// A whole number, such as `12`, `1_000`, `1e18`, `2^21`, `10^{18}` or `13.0`.
    pub(super) fn number(&mut self) -> Result<u64, ParseError> {
        let too_large = ParseError::NumberTooLarge { column: self.column, max: u64::MAX };
        let number = self.digits()?.ok_or(too_large.clone())?;
        if let Some(digits) = self.rest_of_real()? {
            let digits = digits.bytes().map(|digit| u64::from(digit - b'0'));
            return digits.fold(Some(number), with_digit).ok_or(too_large);
        }
        // Each of the longer forms means `factor * base^exponent`.
        let (factor, base, exponent) = if self.accept_exponent_mark() {
            (number, 10, self.digits()?)
        } else if self.accept_any(&["^", "**"]) {
            (1, number, self.maybe_in_brackets(Self::digits)?)
        } else if self.peek().and_then(superscript).is_some() {
            let digits =
                iter::from_fn(|| superscript(self.next_if(|found| superscript(found).is_some())?));
            (1, number, digits.fold(Some(0), with_digit))
        } else {
            return Ok(number);
        };
        // A huge exponent must not mean a long loop. After 64 multiplications the product has
        // either overflowed, or is one that further multiplications do not change.
        let product = exponent.and_then(|exponent| {
            (0..exponent.min(64)).try_fold(factor, |number, _| number.checked_mul(base))
        });
        product.ok_or(too_large)
    }

    /// Data tools write whole numbers as real ones: 13 is `13.0`, or `1.3000e+01`. If the point of
    /// such a number comes next, this passes over the rest of it, and returns the digits that the
    /// exponent moves before the point. It leaves a true fraction unread.
    fn rest_of_real(&mut self) -> Result<Option<String>, ParseError> {
        let doubt = |advice| Err(ParseError::Ambiguous { column: self.column, advice });
        let mut ahead = self.clone();
        if ahead.next_if(|found| found == '.').is_none() || !ahead.is_at_digit() {
            return Ok(None);
        }
        let fraction = ahead.take_while(|found| found.is_ascii_digit());
        let exponent = if ahead.accept_exponent_mark() {
            // A negative exponent makes a fraction, which is refused as any other is.
            let Ok(exponent) = ahead.digits() else { return Ok(None) };
            exponent
        } else if fraction.len() == 3 {
            return doubt("does the point group thousands? Write 1000 or 1_000, or else 1");
        } else {
            Some(0)
        };
        let moved = exponent.and_then(|exponent| usize::try_from(exponent).ok());
        match moved.and_then(|moved| fraction.split_at_checked(moved)) {
            // A spreadsheet saves 123456789012 as `1.23457E+11`, which is another heap.
            None => doubt("has this number been rounded? Write all its digits"),
            Some((_, rest)) if rest.bytes().any(|digit| digit != b'0') => Ok(None),
            Some((digits, _)) => {
                *self = ahead;
                Ok(Some(digits.into()))
            }
        }
    }

    /// Passes over `e` or `e+`, if that comes next.
    fn accept_exponent_mark(&mut self) -> bool {
        let is_marked = self.next_if(|found| found == 'e').is_some();
        self.next_if(|found| is_marked && found == '+');
        is_marked
    }

    /// Reads digits, with single underscores between them. The number is `None` if it overflows.
    fn digits(&mut self) -> Result<Option<u64>, ParseError> {
        let mut number = Some(0_u64);
        loop {
            if !self.is_at_digit() {
                return Err(self.unexpected("a whole number, 0 or more"));
            }
            while let Some(digit) = self.next_if(|found| found.is_ascii_digit()) {
                number = with_digit(number, u64::from(digit) - u64::from('0'));
            }
            if self.next_if(|found| found == '_').is_none() {
                return Ok(number);
            }
        }
    }

    pub(super) fn is_at_digit(&self) -> bool {
        self.peek().is_some_and(|found| found.is_ascii_digit())
    }

    /// The digits that come next after a comma with no blank beside it, if any do.
    pub(super) fn digits_after_a_comma(&self) -> Option<String> {
        let mut ahead = self.clone();
        ahead.next_if(|found| found == ',')?;
        ahead.is_at_digit().then(|| ahead.take_while(|found| found.is_ascii_digit()))
    }

    /// Whether a text such as `1,5e+06` comes next, with no further comma. That is how spreadsheets
    /// with decimal commas write one number. People leave out the sign.
    fn is_at_real_with_a_comma(&self) -> bool {
        let mut ahead = self.clone();
        let has_the_marks = [",", "e+"].into_iter().all(|mark| {
            ahead.digits().is_ok()
                && mark.chars().all(|wanted| ahead.next_if(|found| found == wanted).is_some())
        });
        has_the_marks && ahead.digits().is_ok() && ahead.digits_after_a_comma().is_none()
    }

    /// Reads items that start with a digit, set apart by commas, semicolons or blanks.
    ///
    /// It refuses a list whose separators could be marks inside numbers. `1,100` is not such a
    /// list, since it is how the two numbers 1 and 100 are printed.
    pub(super) fn list(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<(), ParseError>,
    ) -> Result<(), ParseError> {
        let (mut doubts, mut follows_a_comma) = (Doubts::default(), false);
        loop {
            if !follows_a_comma && self.is_at_real_with_a_comma() {
                let advice = "is the comma a decimal one? Write one number as 1.5e+06, and two as `1, 5e+06`";
                return Err(ParseError::Ambiguous { column: self.column, advice });
            }
            item(self)?;
            follows_a_comma = self.digits_after_a_comma().is_some();
            let end_of_item = self.clone();
            let has_mark = self.accept_any(&[",", ";"]);
            self.skip_blanks();
            if !has_mark && !self.is_at_digit() {
                return Ok(());
            }
            if let Some(column) = doubts.note(&end_of_item, self) {
                let advice = "is this one number or two? Write one as 1000 or 1_000, \
                              and two as `1, 5`, with no leading zeros";
                return Err(ParseError::Ambiguous { column, advice });
            }
        }
    }
}

/// The places in a list where a separator could also be a mark inside one number.
///
/// A bare comma, with no blank beside it, is how lists are printed, so it is no cause for doubt by
/// itself. It becomes one if the writer uses another separator as well.
#[derive(Default)]
struct Doubts {
    /// The first bare comma. Beside semicolons it may be a decimal comma, as in `1,5; 2,5`.
    decimal_comma: Option<usize>,
    /// The first bare comma before three digits. Beside any other separator it may group
    /// thousands, as in `1,500, 2,500`.
    thousands_comma: Option<usize>,
    has_semicolon: bool,
    has_other_separator: bool,
}

impl Doubts {
    /// Notes the separator between `before` and `after`, which are the end of one item and the
    /// start of the next. Returns the column of the first doubt, once the list has one.
    fn note(&mut self, before: &Reader<'_>, after: &Reader<'_>) -> Option<usize> {
        let column = before.column;
        let is_bare = after.column == column + 1;
        let digits = after.rest.clone().map(plain).take_while(char::is_ascii_digit).count();

        let has_leading_zero = digits > 1 && after.peek() == Some('0');
        let is_group_space = is_bare && before.peek_as_typed().is_some_and(groups_digits);
        if has_leading_zero || (is_group_space && digits == 3) {
            return Some(column);
        }

        if is_bare && before.peek() == Some(',') {
            self.decimal_comma.get_or_insert(column);
            if digits == 3 {
                self.thousands_comma.get_or_insert(column);
            }
        } else {
            self.has_other_separator = true;
            self.has_semicolon |= before.clone().accept(";");
        }
        let as_thousands = self.thousands_comma.filter(|_| self.has_other_separator);
        as_thousands.or(self.decimal_comma.filter(|_| self.has_semicolon))
    }
}

/// `number` with one more digit at its end. `None` stands for a number that has overflowed.
fn with_digit(number: Option<u64>, digit: u64) -> Option<u64> {
    number?.checked_mul(10)?.checked_add(digit)
}

fn superscript(typed: char) -> Option<u64> {
    "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|digit| digit == typed).map(|digit| digit as u64)
}

/// Whether this is one of the spaces that typography puts between groups of digits.
fn groups_digits(typed: char) -> bool {
    matches!(typed, '\u{A0}' | '\u{2007}' | '\u{2009}' | '\u{202F}')
}

/// The lower-case ASCII character that `typed` stands for, if there is one, or else `typed` itself.
/// Word processors curl apostrophes and lengthen hyphens, East Asian keyboards give full-width
/// forms, and editors put a byte-order mark before a file.
fn plain(typed: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    let plain = match typed {
        '！'..='～' => char::from_u32(typed as u32 - FULL_WIDTH_OFFSET).unwrap_or(typed),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '、' => ',',
        '’' | '‘' | 'ʼ' | '´' => '\'',
        'è' | 'È' => 'e',
        '\u{FEFF}' => ' ',
        _ if typed.is_whitespace() => ' ',
        _ => typed,
    };
    plain.to_ascii_lowercase()
}
