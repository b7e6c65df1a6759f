use proptest::prelude::*;

use crate::plan::{
    Network::{self, *},
    fixtures::seeded,
};

/// With what is coloured in brackets.
fn shown(network: Network, copy: &str) -> String {
    let mut shown = network.description().markup.show(copy);
    for range in shown.coloured.iter().rev() {
        shown.text.insert(range.end, ']');
        shown.text.insert(range.start, '[');
    }
    shown.text
}

#[test]
fn each_network_shows_a_link_its_own_way() {
    let copy = "https://www.example.com/blog/version-3-is-here or example.org/v3";
    for (network, expected) in [
        (Linkedin, "[https://lnkd.in/…] or [example.org/v3]"),
        (X, "[example.com/blog/version-3…] or [example.org/v3]"),
        (Bluesky, "[www.example.com/blog/version...] or [example.org/v3]"),
        (Mastodon, "[example.com/blog/version-3-is-…] or example.org/v3"),
        (Threads, "[example.com/blog/version-3…] or [example.org/v3]"),
        (Facebook, "[https://www.example.com/blog/version-3-is-here] or [example.org/v3]"),
        (Instagram, copy),
        (Tiktok, copy),
    ] {
        assert_eq!(shown(network, copy), expected, "{network:?}");
    }
}

#[test]
fn one_link_gets_the_card() {
    let card = |network: Network| network.description().markup.show("www.One.com/a, https://two.org?b").card;
    let hosts = [Linkedin, X, Mastodon, Instagram].map(card);
    assert_eq!(
        hosts.each_ref().map(Option::as_deref),
        [Some("one.com"), Some("two.org"), Some("two.org"), None]
    );
}

#[test]
fn only_what_will_be_a_mention_is_coloured() {
    let copy = "@ada, @ada.bsky.social. @ada@far.example";
    for (network, expected) in [
        (Linkedin, copy),
        (Facebook, copy),
        (X, "[@ada], [@ada].bsky.social. @ada@far.example"),
        (Bluesky, "@ada, [@ada.bsky.social]. @ada@far.example"),
        (Mastodon, "[@ada], [@ada.bsky.social]. [@ada]"),
        (Instagram, "[@ada], [@ada.bsky.social]. @ada@far.example"),
    ] {
        assert_eq!(shown(network, copy), expected, "{network:?}");
    }
    for not_one in ["@a_name_of_sixteen", "@José", "meet @ 5"] {
        assert_eq!(shown(X, not_one), not_one);
    }
    assert_eq!(shown(Bluesky, "@ada.lovelace"), "@ada.lovelace");
}

#[test]
fn an_email_address_is_never_coloured() {
    for network in Network::ALL {
        assert_eq!(
            shown(network, "ada@example.com, josé+@example.com"),
            "ada@example.com, josé+@example.com"
        );
    }
}

#[test]
fn a_hashtag_has_a_letter_and_starts_a_word() {
    assert_eq!(shown(X, "#1 #v3 C#a #हिन्दी, example.com/#top"), "#1 [#v3] C#a [#हिन्दी], [example.com/#top]");
    assert_eq!(shown(Threads, "#launch #news"), "[launch] #news");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn coloured_ranges_are_in_order_and_whole(copy in "(https://|a\\.com|[@#/é.a -]){0,14}") {
        for network in Network::ALL {
            let shown = network.description().markup.show(&copy);
            prop_assert!(shown.coloured.iter().all(|range| shown.text.get(range.clone()).is_some()));
            prop_assert!(shown.coloured.windows(2).all(|pair| pair[0].end <= pair[1].start));
        }
    }
}
