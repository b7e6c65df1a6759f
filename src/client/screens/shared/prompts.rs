//! Things to ask an agent.

pub const EXAMPLE_PROMPTS: [&str; 3] = [
    "Find my webinar draft and schedule it for next Tuesday at 9:30.",
    "Plan 5 posts for next week’s launch, with separate LinkedIn and X copy.",
    "Shorten every X copy that is too long.",
];

pub const PROMPTS_FOR_VIEWERS: [&str; 3] = [
    "What goes out next week?",
    "Find the webinar post and read me its copy.",
    "Which posts are waiting for review?",
];
