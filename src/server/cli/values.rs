//! Reading an option's value.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::de::DeserializeOwned;

/// Refuses any other value with the list of `keys`.
pub fn one_of<T: DeserializeOwned + Clone + Send + Sync + 'static>(
    keys: &[&'static str],
) -> impl TypedValueParser<Value = T> + use<T> {
    PossibleValuesParser::new(keys.to_vec()).try_map(|key| serde_json::from_value(key.into()))
}
