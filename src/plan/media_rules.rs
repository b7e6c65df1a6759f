//! What files each network takes. docs/planning.md gives the sources.

const MINUTE: u32 = 60_000;
const HOUR: u32 = 60 * MINUTE;

/// For one post, or one part of a thread. Images are fitted when they are sent, so only their number counts.
pub struct MediaRules {
    pub most: usize,
    /// Whether a video can stand beside other files. A PDF never can.
    pub mixes: bool,
    pub is_needed: bool,
    pub video: VideoRules,
    /// `None` where there are no PDFs.
    pub pdf_pages: Option<u32>,
}

/// Lengths are in milliseconds.
pub struct VideoRules {
    pub takes_mov: bool,
    pub smallest: u32,
    pub largest: u32,
    pub shortest: u32,
    pub longest: u32,
    /// For an account with the network's paid limit.
    pub longest_paid: Option<u32>,
}

impl VideoRules {
    /// Also for a limit that is above Postboard's own.
    const ANY: Self = Self {
        takes_mov: true,
        smallest: 0,
        largest: u32::MAX,
        shortest: 0,
        longest: u32::MAX,
        longest_paid: None,
    };
}

impl MediaRules {
    const USUAL: Self =
        Self { most: 4, mixes: false, is_needed: false, video: VideoRules::ANY, pdf_pages: None };

    pub const LINKEDIN: Self = Self {
        most: 20,
        video: VideoRules {
            takes_mov: false,
            smallest: 75_000,
            shortest: 3_000,
            longest: 30 * MINUTE,
            ..VideoRules::ANY
        },
        pdf_pages: Some(300),
        ..Self::USUAL
    };
    pub const X: Self = Self {
        video: VideoRules {
            shortest: 500,
            longest: 140_000,
            longest_paid: Some(4 * HOUR),
            ..VideoRules::ANY
        },
        ..Self::USUAL
    };
    pub const BLUESKY: Self = Self {
        most: 10,
        video: VideoRules { takes_mov: false, largest: 300_000_000, longest: 10 * MINUTE, ..VideoRules::ANY },
        ..Self::USUAL
    };
    pub const MASTODON: Self =
        Self { video: VideoRules { largest: 99 * 1024 * 1024, ..VideoRules::ANY }, ..Self::USUAL };
    pub const THREADS: Self = Self {
        most: 20,
        mixes: true,
        video: VideoRules { longest: 5 * MINUTE, ..VideoRules::ANY },
        ..Self::USUAL
    };
    pub const INSTAGRAM: Self = Self {
        most: 10,
        mixes: true,
        is_needed: true,
        video: VideoRules { largest: 300_000_000, shortest: 3_000, longest: 15 * MINUTE, ..VideoRules::ANY },
        ..Self::USUAL
    };
    pub const FACEBOOK: Self =
        Self { most: usize::MAX, video: VideoRules { longest: 4 * HOUR, ..VideoRules::ANY }, ..Self::USUAL };
    pub const TIKTOK: Self = Self {
        most: 35,
        is_needed: true,
        video: VideoRules { longest: 10 * MINUTE, ..VideoRules::ANY },
        ..Self::USUAL
    };
}
