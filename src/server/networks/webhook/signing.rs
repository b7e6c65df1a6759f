//! Secrets and signatures, as Standard Webhooks describes them.

use base64::{Engine, prelude::BASE64_STANDARD};
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

use crate::{
    plan::{Instant, Result},
    server::fault,
};

const PREFIX: &str = "whsec_";

pub fn new_secret() -> String {
    format!("{PREFIX}{}", BASE64_STANDARD.encode(rand::random::<[u8; 32]>()))
}

pub fn signature(secret: &str, id: &str, now: Instant, body: &str) -> Result<String> {
    let key = secret.strip_prefix(PREFIX).and_then(|key| BASE64_STANDARD.decode(key).ok());
    let key = key.ok_or_else(|| fault("a webhook's secret is malformed"))?;
    let signed =
        Hmac::<Sha256>::new_from_slice(&key).map_err(fault)?.chain_update(format!("{id}.{}.{body}", now.0));
    Ok(format!("v1,{}", BASE64_STANDARD.encode(signed.finalize().into_bytes())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_reference_libraries() {
        let (secret, id) = ("whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw", "msg_p5jXN8AQM9LWM0D4loKWxJek");
        let signed = signature(secret, id, Instant(1_614_265_330), r#"{"test": 2432232314}"#).unwrap();
        assert_eq!(signed, "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=");
    }
}
