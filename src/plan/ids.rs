//! Random ids, spelled in lowercase Crockford base 32 so that a model can copy them.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";

#[derive(Debug, PartialEq, Eq)]
pub struct NotAnId;

fn spell(bits: u64, digits: u32) -> String {
    (0..digits).rev().map(|place| char::from(ALPHABET[((bits >> (5 * place)) & 31) as usize])).collect()
}

fn read(text: &str, digits: u32) -> Result<u64, NotAnId> {
    if text.len() != digits as usize {
        return Err(NotAnId);
    }
    text.bytes().try_fold(0, |bits, byte| {
        let digit = ALPHABET.iter().position(|known| *known == byte.to_ascii_lowercase()).ok_or(NotAnId)?;
        Ok(bits << 5 | digit as u64)
    })
}

macro_rules! id {
    ($name:ident, $digits:literal) => {
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u64);

        impl $name {
            pub fn from_random(bits: u64) -> Self {
                Self(bits & ((1 << (5 * $digits)) - 1))
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&spell(self.0, $digits))
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }

        impl FromStr for $name {
            type Err = NotAnId;

            fn from_str(text: &str) -> Result<Self, NotAnId> {
                read(text, $digits).map(Self)
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(&spell(self.0, $digits))
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(|NotAnId| de::Error::custom("not an id"))
            }
        }
    };
}

id!(PostId, 10);
id!(UserId, 10);
id!(TokenId, 10);
id!(EditorId, 10);
id!(MediaId, 12);
id!(CommandId, 12);
id!(DeliveryId, 12);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_reads_back_in_either_case() {
        let id = PostId::from_random(u64::MAX - 40);
        assert_eq!(id.to_string(), "zzzzzzzzyq");
        assert_eq!("ZZZZZZZZYQ".parse(), Ok(id));
        for other in ["", "zzzzzzzzy", "zzzzzzzzyqq", "zzzzzzzzy-", "zzzzzzzzé"] {
            assert_eq!(other.parse::<PostId>(), Err(NotAnId), "{other}");
        }
    }
}
