//! "little", the format of a post's text. At a sign of it that is not escaped, LinkedIn may drop the rest in silence.

use crate::plan::length::{hashtags, links};

const RESERVED: &str = r"\|{}@[]()<>#*_~";

/// All stays text but hashtags, and mentions that are typed as `@[Name](urn:li:organization:123)`.
pub fn encode(copy: &str) -> String {
    let links = links(copy);
    let tags = hashtags(copy).map(|tag| tag.start);
    let tags: Vec<usize> = tags.filter(|at| !links.iter().any(|link| link.contains(at))).collect();
    let (mut little, mut rest) = (String::new(), copy);
    while let Some(next) = rest.chars().next() {
        if let Some((name, urn, after)) = mention(rest) {
            little += &format!("@[{}]({urn})", name.chars().map(escaped).collect::<String>());
            rest = after;
        } else {
            little += &if tags.contains(&(copy.len() - rest.len())) { "#".to_owned() } else { escaped(next) };
            rest = &rest[next.len_utf8()..];
        }
    }
    little
}

/// The copy that `little` stands for. LinkedIn gives a hashtag back as `{hashtag|\#|word}`.
pub fn decode(little: &str) -> String {
    let little = little.replace(r"{hashtag|\#|", "#");
    let (mut copy, mut characters) = (String::new(), little.chars());
    while let Some(next) = characters.next() {
        match next {
            '\\' => copy.extend(characters.next()),
            '}' => {}
            _ => copy.push(next),
        }
    }
    copy
}

fn escaped(character: char) -> String {
    if RESERVED.contains(character) { format!(r"\{character}") } else { character.to_string() }
}

/// The name and URN of the mention that `text` starts with, and what follows it.
fn mention(text: &str) -> Option<(&str, &str, &str)> {
    let (name, rest) = text.strip_prefix("@[")?.split_once(']')?;
    let (urn, after) = rest.strip_prefix('(')?.split_once(')')?;
    let id = urn.strip_prefix("urn:li:organization:").or_else(|| urn.strip_prefix("urn:li:person:"))?;
    let is_id = !id.is_empty() && id.chars().all(|next| next.is_ascii_alphanumeric() || "-_".contains(next));
    (is_id && !name.is_empty() && !name.contains('\n')).then_some((name, urn, after))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_hashtags_and_whole_mentions_stay_markup() {
        for (copy, little) in [
            (r"\|{}@[]()<>#*_~", r"\\\|\{\}\@\[\]\(\)\<\>\#\*\_\~"),
            ("#1 in C# (#café)", r"\#1 in C\# \(#café\)"),
            ("https://example.com/a_b?#top", r"https://example.com/a\_b?\#top"),
            ("@[Acme (EU)](urn:li:organization:12)!", r"@[Acme \(EU\)](urn:li:organization:12)!"),
            ("@[Acme](elsewhere)", r"\@\[Acme\]\(elsewhere\)"),
        ] {
            assert_eq!(encode(copy), little);
            assert_eq!(decode(little), copy);
        }
    }

    #[test]
    fn a_hashtag_is_read_back_from_its_template() {
        assert_eq!(decode(r"\{a\} {hashtag|\#|news}"), "{a} #news");
    }
}
