//! The few posts that set-up offers, so that a new calendar shows what it can do.

use crate::plan::{
    AccountKey, Action, Field, Instant, NewPost, Op, PostId, Step, Team, When,
    calendar::{shifted, time_of_day},
};

struct Sample {
    title: &'static str,
    label: &'static str,
    /// Days from today, and minutes into that day.
    when: Option<(i64, u32)>,
    linkedin: &'static str,
    x: &'static str,
}

const SAMPLES: [Sample; 7] = [
    Sample {
        title: "What we shipped this month",
        label: "product",
        when: Some((1, 9 * 60 + 30)),
        linkedin: "Three things got better this month.\n\nExports finish in seconds. Search forgives typos. \
            And the settings page finally fits on one screen.\n\nThe whole list: https://example.com/changelog",
        x: "This month: quicker exports, kinder search, shorter settings.\n\nexample.com/changelog",
    },
    Sample {
        title: "We are hiring a designer",
        label: "hiring",
        when: Some((2, 11 * 60)),
        linkedin: "We are looking for a product designer who likes removing things.\n\nSmall team, real \
            users, no meetings before ten: https://example.com/jobs",
        x: "",
    },
    Sample {
        title: "Five things support taught us",
        label: "stories",
        when: Some((5, 9 * 60 + 30)),
        linkedin: "Everyone here answers support mail one day a month. It is the best research we do, and \
            these five lessons came straight from the inbox.",
        x: "Everyone here does support one day a month. What it taught us:\n---\n1. People do not read the \
            manual, and they are right not to.",
    },
    Sample {
        title: "Meet the platform team",
        label: "hiring",
        when: Some((9, 15 * 60)),
        linkedin: "Four people keep our servers boring. Here is how they spend a week.",
        x: "Four people keep our servers boring. This is their week 🛠️",
    },
    Sample {
        title: "Spring meetup",
        label: "events",
        when: None,
        linkedin: "Short talks, live demos and an evening to swap notes. Tell us what you would like to hear.",
        x: "We are planning a meetup. What should we talk about?",
    },
    Sample {
        title: "Customer story: one plan instead of six",
        label: "stories",
        when: None,
        linkedin: "Six teams, six spreadsheets, and nobody knew what went out on Friday. This is what changed.",
        x: "Six spreadsheets became one plan. Here is how.",
    },
    Sample {
        title: "Webinar: planning a launch",
        label: "events",
        when: None,
        linkedin: "A launch is won or lost in its last fortnight.\n\nIn our next webinar we open up the \
            checklist that we use ourselves, and take your questions.\n\nSave a seat: https://example.com/webinar",
        x: "Our next webinar: the checklist behind a calm launch 🚀\n\nexample.com/webinar",
    },
];

pub fn action(team: &Team, now: Instant) -> Action {
    let step = |sample: &Sample| {
        let text = [
            (Field::Title, sample.title),
            (Field::Copy(AccountKey::LINKEDIN), sample.linkedin),
            (Field::Copy(AccountKey::X), sample.x),
            (Field::Notes, "A sample post. Change it or delete it."),
        ];
        let new = NewPost {
            text: text.map(|(field, text)| (field, text.to_owned())).into(),
            labels: vec![sample.label.to_owned()],

            when: sample
                .when
                .map(|(days, minutes)| When::at(shifted(team.today(now), days), time_of_day(minutes))),
            ..NewPost::default()
        };
        Step { post: PostId::from_random(rand::random()), op: Op::Create(new) }
    };
    Action::Posts(SAMPLES.iter().map(step).collect())
}
