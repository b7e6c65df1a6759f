//! Recognises emoji by their shape, not from a list, so that next year's count properly too.

const EMOJI_STYLE: char = '\u{FE0F}';
const JOINER: char = '\u{200D}';
const KEYCAP: char = '\u{20E3}';
const BLACK_FLAG: char = '\u{1F3F4}';
const CANCEL_TAG: char = '\u{E007F}';
/// A family of four, or a kiss, is the longest chain that Unicode defines.
const MAX_JOINS: usize = 3;
const MAX_REGION_TAGS: usize = 7;

/// The length in bytes of the whole emoji sequence that `text` starts with.
pub fn leading_len(text: &str) -> Option<usize> {
    let rest = after_keycap(text)
        .or_else(|| after_country_flag(text))
        .or_else(|| after_region_flag(text))
        .or_else(|| after_chain(text))?;
    Some(text.len() - rest.len())
}

fn after_keycap(text: &str) -> Option<&str> {
    let rest = text.strip_prefix(|key| matches!(key, '0'..='9' | '#' | '*'))?;
    rest.strip_prefix(EMOJI_STYLE).unwrap_or(rest).strip_prefix(KEYCAP)
}

fn after_country_flag(text: &str) -> Option<&str> {
    let is_flag_letter = |letter| matches!(letter, '\u{1F1E6}'..='\u{1F1FF}');
    text.strip_prefix(is_flag_letter)?.strip_prefix(is_flag_letter)
}

fn after_region_flag(text: &str) -> Option<&str> {
    let mut rest = text.strip_prefix(BLACK_FLAG)?;
    for _ in 0..MAX_REGION_TAGS {
        rest = rest.strip_prefix(|tag| matches!(tag, '\u{E0020}'..='\u{E007E}')).unwrap_or(rest);
    }
    rest.strip_prefix(CANCEL_TAG)
}

fn after_chain(text: &str) -> Option<&str> {
    let first = after_picture(text)?;
    std::iter::successors(Some(first), |rest| after_picture(rest.strip_prefix(JOINER)?))
        .take(1 + MAX_JOINS)
        .last()
}

fn after_picture(text: &str) -> Option<&str> {
    // These two are ordinary text unless they ask to be drawn as emoji.
    if let Some(rest) = text.strip_prefix(['©', '®']) {
        return rest.strip_prefix(EMOJI_STYLE);
    }
    let rest = text.strip_prefix(is_picture)?;
    let rest = rest.strip_prefix(EMOJI_STYLE).unwrap_or(rest);
    Some(rest.strip_prefix(is_skin_tone).unwrap_or(rest))
}

fn is_skin_tone(character: char) -> bool {
    matches!(character, '\u{1F3FB}'..='\u{1F3FF}')
}

/// Unicode's `Emoji` property among the older symbols, and the whole of the blocks where new emoji go.
#[rustfmt::skip]
fn is_picture(character: char) -> bool {
    matches!(
        u32::from(character),
        0x203C | 0x2049 | 0x2122 | 0x2139 | 0x2194..=0x2199 | 0x21A9..=0x21AA | 0x231A..=0x231B | 0x2328
            | 0x23CF | 0x23E9..=0x23F3 | 0x23F8..=0x23FA | 0x24C2 | 0x25AA..=0x25AB | 0x25B6 | 0x25C0
            | 0x25FB..=0x25FE | 0x2600..=0x2604 | 0x260E | 0x2611 | 0x2614..=0x2615 | 0x2618 | 0x261D
            | 0x2620 | 0x2622..=0x2623 | 0x2626 | 0x262A | 0x262E..=0x262F | 0x2638..=0x263A | 0x2640
            | 0x2642 | 0x2648..=0x2653 | 0x265F..=0x2660 | 0x2663 | 0x2665..=0x2666 | 0x2668 | 0x267B
            | 0x267E..=0x267F | 0x2692..=0x2697 | 0x2699 | 0x269B..=0x269C | 0x26A0..=0x26A1 | 0x26A7
            | 0x26AA..=0x26AB | 0x26B0..=0x26B1 | 0x26BD..=0x26BE | 0x26C4..=0x26C5 | 0x26C8
            | 0x26CE..=0x26CF | 0x26D1 | 0x26D3..=0x26D4 | 0x26E9..=0x26EA | 0x26F0..=0x26F5
            | 0x26F7..=0x26FA | 0x26FD | 0x2702 | 0x2705 | 0x2708..=0x270D | 0x270F | 0x2712 | 0x2714
            | 0x2716 | 0x271D | 0x2721 | 0x2728 | 0x2733..=0x2734 | 0x2744 | 0x2747 | 0x274C | 0x274E
            | 0x2753..=0x2755 | 0x2757 | 0x2763..=0x2764 | 0x2795..=0x2797 | 0x27A1 | 0x27B0 | 0x27BF
            | 0x2934..=0x2935 | 0x2B05..=0x2B07 | 0x2B1B..=0x2B1C | 0x2B50 | 0x2B55 | 0x3030 | 0x303D
            | 0x3297 | 0x3299 | 0x1F000..=0x1FAFF
    )
}
