//! Values for attributes.

/// For an attribute such as `aria-pressed`, which wants a word.
pub fn truth(value: bool) -> &'static str {
    if value { "true" } else { "false" }
}

/// For a `class` attribute: the names that are set.
pub fn classes(names: &[(&str, bool)]) -> String {
    names.iter().filter_map(|(name, is_set)| is_set.then_some(*name)).collect::<Vec<_>>().join(" ")
}
