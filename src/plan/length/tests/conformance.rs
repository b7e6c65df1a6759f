//! X's published conformance cases, read from the `twitter-text` folder in `POSTBOARD_TEST_DATA`.

use std::path::Path;

use yaml_rust2::{Yaml, YamlLoader};

use super::super::{Counting, links, measure};
use super::slices;

/// In X's list from 2021, but not in the `tld` crate's copy of IANA's: retired, or never in use.
const RETIRED_ENDINGS: &str = "
    abarth active adac afamilycompany aigo alfaromeo an avianca bananarepublic bentley bl blanco bnl boots
    bq budapest bugatti cancerresearch cartier caseih cbs ceb chloe chrysler cityeats comcast cookingchannel
    csc dabur dodge doha doosan duck dunlop duns eh epost esurance etisalat everbank fiat flsmidth
    foodnetwork frontdoor fujixerox glade goo goodhands guardian helsinki hgtv honeywell hoteles htc iinet
    intel iselect iveco iwc jcp jlc juniper kerrylogistics kinder ladbrokes lancaster lancia lancome liaison
    linde lipsy lixil loft lupin macys maserati mcd mcdonalds meo metlife mf mobily montblanc mopar movistar
    mtpc mutual mutuelle nadex nationwide natura newholland northwesternmutual off oldnavy onyourside
    orientexpress pamperedchef panerai passagens piaget pramerica qvc raid redstone rightathome rmit rocher
    sapo sca scjohnson scor ses shaw showtime shriram spiegel spreadbetting srt starhub statoil swiftcover
    symantec telecity telefonica tiffany tp travelchannel uconnect um vista vistaprint volkswagen vuelos
    warman wolterskluwer xfinity xperia zippo
    大众汽车 工行 手表 珠宝 诺基亚
    اتصالات موبايلي
";

fn cases(file: &str, sections: &[&str], count: usize) -> Vec<Yaml> {
    let folder = std::env::var_os("POSTBOARD_TEST_DATA").expect("POSTBOARD_TEST_DATA is not set");
    let source = std::fs::read_to_string(Path::new(&folder).join("twitter-text").join(file)).unwrap();
    let tests = &YamlLoader::load_from_str(&source).unwrap()[0]["tests"];
    let cases: Vec<_> = sections.iter().flat_map(|&section| tests[section].clone()).collect();
    assert_eq!(cases.len(), count);
    cases
}

fn text(case: &Yaml) -> &str {
    case["text"].as_str().unwrap()
}

/// Checks the links of one case, and their UTF-16 offsets where it gives them.
fn check_links(case: &Yaml) {
    let (text, expected) = (text(case), case["expected"].as_vec().unwrap());
    let urls: Vec<_> = expected.iter().map(|link| link.as_str().or(link["url"].as_str()).unwrap()).collect();
    assert_eq!(slices(text, links(text)), urls, "{text:?}");
    for (link, expected) in links(text).into_iter().zip(expected) {
        if let Some(indices) = expected["indices"].as_vec() {
            let units = |offset| Yaml::Integer(text[..offset].encode_utf16().count().try_into().unwrap());
            assert_eq!(indices, &[units(link.start), units(link.end)], "{text:?}");
        }
    }
}

#[test]
#[ignore = "needs POSTBOARD_TEST_DATA"]
fn weighted_lengths() {
    let sections = ["WeightedTweetsWithDiscountedEmojiCounterTest", "UnicodeDirectionalMarkerCounterTest"];
    for case in cases("validate.yml", &sections, 24) {
        let used = measure(Counting::Weighted, text(&case), 280).used;
        assert_eq!(
            Some(used.into()),
            case["expected"]["weightedLength"].as_i64(),
            "{:?}",
            case["description"]
        );
    }
}

#[test]
#[ignore = "needs POSTBOARD_TEST_DATA"]
fn extracted_links() {
    let sections = ["urls", "urls_with_indices", "urls_with_directional_markers", "tco_urls_with_params"];
    cases("extract.yml", &sections, 108).iter().for_each(check_links);
}

#[test]
#[ignore = "needs POSTBOARD_TEST_DATA"]
fn top_level_domains() {
    for case in cases("tlds.yml", &["country", "generic"], 1_574) {
        let (_, ending) = text(&case).rsplit_once('.').unwrap();
        if RETIRED_ENDINGS.split_whitespace().any(|retired| retired == ending) {
            assert!(links(text(&case)).is_empty(), "{ending} is in use again");
        } else {
            check_links(&case);
        }
    }
}
