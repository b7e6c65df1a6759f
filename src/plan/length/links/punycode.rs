//! Punycode (RFC 3492): the ASCII spelling in which DNS measures a label and IANA lists it.

pub const PREFIX: &str = "xn--";

const DIGITS: &[u8; 36] = b"abcdefghijklmnopqrstuvwxyz0123456789";
const BASE: usize = DIGITS.len();
const MIN_THRESHOLD: usize = 1;
const MAX_THRESHOLD: usize = 26;
const SKEW: usize = 38;
const FIRST_DAMPING: usize = 700;
const FIRST_BIAS: usize = 72;
const FIRST_NON_ASCII: usize = 128;

/// Encodes one label, with its prefix. Callers keep labels short, so the sums cannot overflow.
pub fn encode(label: &str) -> String {
    let mut encoded = String::from(PREFIX);
    encoded.extend(label.chars().filter(char::is_ascii));
    let ascii_count = encoded.len() - PREFIX.len();
    if ascii_count > 0 {
        encoded.push('-');
    }
    let points = || label.chars().map(|character| character as usize);
    let (mut written, mut floor, mut delta, mut bias) = (ascii_count, FIRST_NON_ASCII, 0, FIRST_BIAS);
    while let Some(lowest) = points().filter(|&point| point >= floor).min() {
        delta += (lowest - floor) * (written + 1);
        for point in points() {
            if point < lowest {
                delta += 1;
            } else if point == lowest {
                push_number(&mut encoded, delta, bias);
                let damping = if written == ascii_count { FIRST_DAMPING } else { 2 };
                written += 1;
                bias = next_bias(delta / damping, written);
                delta = 0;
            }
        }
        delta += 1;
        floor = lowest + 1;
    }
    encoded
}

fn push_number(encoded: &mut String, mut number: usize, bias: usize) {
    for place in (BASE..).step_by(BASE) {
        let threshold = place.saturating_sub(bias).clamp(MIN_THRESHOLD, MAX_THRESHOLD);
        if number < threshold {
            break;
        }
        encoded.push(char::from(DIGITS[threshold + (number - threshold) % (BASE - threshold)]));
        number = (number - threshold) / (BASE - threshold);
    }
    encoded.push(char::from(DIGITS[number]));
}

fn next_bias(damped_delta: usize, written: usize) -> usize {
    let mut delta = damped_delta + damped_delta / written;
    let mut bias = 0;
    while delta > (BASE - MIN_THRESHOLD) * MAX_THRESHOLD / 2 {
        delta /= BASE - MIN_THRESHOLD;
        bias += BASE;
    }
    bias + (BASE - MIN_THRESHOLD + 1) * delta / (delta + SKEW)
}
