//! Tells an account's name from a remark about the column or the post. In doubt it is a remark, which adds nothing.

use crate::server::sheets::{
    dates, names, status, vocabulary,
    words::{is_among, words_of},
};

const MOST_WORDS: usize = 4;

/// Beside a name they are no part of it, and alone they mean the network's first account.
const KINDS_OF_ACCOUNT: &str = "page profile account personal company business corporate brand official";
/// They stand for one person, however they are spelled.
const ROLES: &str = "founder cofounder ceo cto cmo coo cfo";
const PARTICLES: &str = "& de del der den da di van von la le";

/// What the columns' vocabulary lacks: lengths, versions, formats, tones, languages, times and figures.
const REMARKS: &str = "long longer longform shortform shorter medium extended min maximum minimum words char count \
    optional required mandatory needed only if any all both none other others same extra general default standard \
    basic plain simple free premium blue pro paid ad ads boost boosted promo sponsored dm dms inmail message messages \
    new latest current next last first second third one two three part parts variant variants variation option \
    options rewrite edit edits clean raw rough wip tbd tbc test sample example template manual auto ai chatgpt gpt \
    claude gemini buffer hootsuite publer metricool later sprout canva native repost reshare retweet quote quotes \
    crosspost teaser intro outro opener summary recap snippet excerpt blurb outline bio pinned single static pdf \
    doc document documents gif meme photos pictures graphics infographic carousels polls articles grid cover group \
    groups events space spaces stream webinar podcast launch announcement update updates news hiring tip tips \
    question questions answer reminder followup follow evergreen emoji emojis mention mentions handle username user \
    formal informal casual friendly fun funny witty punchy bold serious professional technical thought leadership \
    public private internal external english german french spanish portuguese italian dutch polish swedish danish \
    norwegian finnish turkish russian arabic hindi japanese chinese korean deutsch englisch francais anglais espanol \
    ingles portugues italiano inglese nederlands engels en eng de ger fr es pt it nl us uk eu emea apac latam global \
    local utc today tomorrow yesterday morning noon afternoon evening night am pm daily weekly monthly month year \
    weekend likes views clicks shares reach impressions followers saves reposts replies results stats metrics \
    analytics insights performance engagement score rate total yes no lang kurz kopie entwurf fertig zeichen fassung \
    court longue finale largo corto longo curto lungo breve definitivo caracteres caratteri tekens hilo fil";

/// The name in `written`, if it is one. Capitals count for nothing where the whole cell `is_lowercase`.
pub fn name_in(written: &str, is_lowercase: bool) -> Option<String> {
    if let Some(handle) = written.strip_prefix('@') {
        let is_handle = handle.chars().all(|sign| sign.is_alphanumeric() || "._-@".contains(sign));
        return (is_handle && !handle.is_empty() && !is_remark(&handle.to_lowercase()))
            .then(|| written.to_owned());
    }
    let words = own_words(written);
    let first = words_of(words.first()?).concat();
    let is_spelled_as_a_name = |word: &&str| {
        let is_abbreviation = word.len() < 4 && *word == word.to_uppercase();
        word.chars().all(|sign| sign.is_alphabetic() || ".-'’".contains(sign))
            && word
                .starts_with(|letter: char| letter.is_uppercase() || (is_lowercase && letter.is_lowercase()))
            && !(is_abbreviation && words.len() == 1)
    };
    let mut telling =
        words.iter().enumerate().filter(|(place, word)| *place == 0 || !is_among(word, PARTICLES));
    let is_name = words.len() <= MOST_WORDS
        && first.chars().count() > 1
        && !describes(&first)
        && dates::zone(written).is_none()
        && telling.all(|(_, word)| is_spelled_as_a_name(word) && !has_remark(word));
    (is_name || (words.len() == 1 && is_among(&first, ROLES))).then(|| capitalised(&words))
}

/// Of "Maya’s profile", "Maya".
pub fn own_words(written: &str) -> Vec<&str> {
    let words = written.split_whitespace().filter(|word| !is_among(&word.to_lowercase(), KINDS_OF_ACCOUNT));
    words.map(|word| word.trim_end_matches("'s").trim_end_matches("’s")).collect()
}

pub fn has_remark(written: &str) -> bool {
    words_of(written).iter().any(|word| is_remark(word))
}

fn is_remark(word: &str) -> bool {
    // These months are first names too.
    let is_month = dates::month(word).is_some() && !is_among(word, "jan mai");
    is_among(word, REMARKS)
        || is_month
        || !vocabulary::effects(word).is_empty()
        || names::is_about_networks(word)
        || status::is_known(word)
        || dates::weekday(word).is_some()
}

/// As "Shortened" and "Educational" do.
fn describes(word: &str) -> bool {
    let endings = ["ed", "ing", "ive", "tion", "ment", "ional", "able", "ous"];
    word.len() > 7 && endings.iter().any(|ending| word.ends_with(ending))
}

fn capitalised(words: &[&str]) -> String {
    let each = words.iter().map(|word| {
        let mut letters = word.chars();
        match letters.next() {
            Some(first) if !is_among(word, PARTICLES) => first.to_uppercase().chain(letters).collect(),
            _ => (*word).to_owned(),
        }
    });
    each.collect::<Vec<String>>().join(" ")
}
