//! Icons. They are inline, since the browser would load each CSS image as a document of its own.

use leptos::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Icon {
    Alert,
    Check,
    Clock,
    Close,
    Comment,
    Copy,
    Dash,
    Document,
    Down,
    Download,
    Eye,
    Filter,
    Half,
    Image,
    Keyboard,
    Label,
    Leave,
    Left,
    Link,
    More,
    Pause,
    Person,
    Plus,
    Post,
    Queued,
    Right,
    Search,
    Selected,
    Sent,
    Settings,
    Sheet,
    Sparkle,
    Trash,
    Unqueued,
    Video,
}

impl Icon {
    /// An SVG path, in a square of 24.
    fn strokes(self) -> &'static str {
        match self {
            Self::Alert => "M3.5 12a8.5 8.5 0 0 0 17 0 8.5 8.5 0 0 0-17 0M12 7.5v5m0 3.7v.01",
            Self::Check => "m5 13 4.5 4.5L19 7",
            Self::Clock => "M3.5 12a8.5 8.5 0 0 0 17 0 8.5 8.5 0 0 0-17 0M12 7.5V12l3 2",
            Self::Close => "m6.5 6.5 11 11m0-11-11 11",
            Self::Comment => "M4 5h16v11.5h-8.5L7 20v-3.5H4Z",
            Self::Copy => {
                "M11.5 9h6a2.5 2.5 0 0 1 2.5 2.5v6a2.5 2.5 0 0 1-2.5 2.5h-6a2.5 2.5 0 0 1-2.5-2.5v-6a2.5 2.5 0 0 1 2.5-2.5M5 15c-.7-.4-1-1-1-2V6.5C4 5 5 4 6.5 4H13c1 0 1.6.3 2 1"
            }
            Self::Dash => "M7 12h10",
            Self::Document => "M6 3.5h7.5l5 5v12H6ZM13 3.5V9h5.5",
            Self::Down => "m6 9.5 6 6 6-6",
            Self::Download => "M12 4v11m-4.5-4 4.5 4.5 4.5-4.5M5 20h14",
            Self::Eye => {
                "M3 12c2-4 5-6 9-6s7 2 9 6c-2 4-5 6-9 6s-7-2-9-6ZM9.5 12a2.5 2.5 0 0 0 5 0 2.5 2.5 0 0 0-5 0"
            }
            Self::Filter => "M4 7h16M7 12h10m-7 5h4",
            Self::Half => "M3.5 12a8.5 8.5 0 0 0 17 0 8.5 8.5 0 0 0-17 0M12 3.5v17M9.5 5v14M7 6v12M5 9v6",
            Self::Image => {
                "M6.5 5h11a3 3 0 0 1 3 3v8a3 3 0 0 1-3 3h-11a3 3 0 0 1-3-3v-8a3 3 0 0 1 3-3M4 16l5-5 7 7.5M15.5 9.5h.01"
            }
            Self::Keyboard => {
                "M5.5 6h13a2.5 2.5 0 0 1 2.5 2.5v7a2.5 2.5 0 0 1-2.5 2.5h-13a2.5 2.5 0 0 1-2.5-2.5v-7a2.5 2.5 0 0 1 2.5-2.5M7.5 10h.01M12 10h.01m4.49 0h.01M8 14.2h8"
            }
            Self::Label => "M4 4.5h7.5l8.5 8.5-7 7-9-8.5ZM8.5 9h.01",
            Self::Leave => "M10 4.5H5v15h5m5-11.5 4 4-4 4m-5-4h9",
            Self::Left => "m14.5 6-6 6 6 6",
            Self::Link => {
                "m9.5 14.5 5-5M11 6.5l1-1a4.6 4.6 0 0 1 6.5 6.5l-1 1M13 17.5l-1 1A4.6 4.6 0 0 1 5.5 12l1-1"
            }
            Self::More => "M5 11.5a.5.5 0 1 0 .01 0M12 11.5a.5.5 0 1 0 .01 0M19 11.5a.5.5 0 1 0 .01 0",
            Self::Pause => "M9 6v12m6-12v12",
            Self::Person => {
                "M8.3 8.5a3.7 3.7 0 0 0 7.4 0 3.7 3.7 0 0 0-7.4 0M5 20c.8-3.3 3.3-5 7-5s6.2 1.7 7 5"
            }
            Self::Plus => "M12 5.5v13M5.5 12h13",
            Self::Post => {
                "M7.5 4h9a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3h-9a3 3 0 0 1-3-3v-10a3 3 0 0 1 3-3M8.5 9.5h7m-7 4.5h4"
            }
            Self::Queued => "M20.5 3.5 3.5 10.5l7 3 3 7ZM10.5 13.5l10-10",
            Self::Right => "m9.5 6 6 6-6 6",
            Self::Search => "M4.5 10.5a6 6 0 0 0 12 0 6 6 0 0 0-12 0M15 15l5 5",
            Self::Selected => {
                "M7 3h10a4 4 0 0 1 4 4v10a4 4 0 0 1-4 4h-10a4 4 0 0 1-4-4v-10a4 4 0 0 1 4-4M7.5 12.5l3 3 6-7"
            }
            Self::Sent => "M7 17 17 7M9 7h8v8",
            Self::Settings => {
                "M4 8h8m5 0h3M4 16h3m5 0h8M12 8a2.5 2.5 0 0 0 5 0 2.5 2.5 0 0 0-5 0M7 16a2.5 2.5 0 0 0 5 0 2.5 2.5 0 0 0-5 0"
            }
            Self::Sheet => {
                "M6.5 4h11a2.5 2.5 0 0 1 2.5 2.5v11a2.5 2.5 0 0 1-2.5 2.5h-11a2.5 2.5 0 0 1-2.5-2.5v-11a2.5 2.5 0 0 1 2.5-2.5M4 9.5h16M4 14.5h16M10 9.5V20"
            }
            Self::Sparkle => {
                "M12 3c.9 5.6 3.4 8.1 9 9-5.6.9-8.1 3.4-9 9-.9-5.6-3.4-8.1-9-9 5.6-.9 8.1-3.4 9-9Z"
            }
            Self::Trash => "M4.5 7h15M9.5 4h5M6.5 7l1 13h9l1-13",
            Self::Unqueued => "M20.5 3.5 3.5 10.5l7 3 3 7ZM4 3l17 17",
            Self::Video => "M8 5.5v13l10.5-6.5Z",
        }
    }
}

/// Decoration: whatever holds it has the name.
pub fn icon(icon: Icon) -> AnyView {
    let class = if icon == Icon::Sparkle { "icon filled" } else { "icon" };
    view! {
        <svg class=class viewBox="0 0 24 24" aria-hidden="true">
            <path d=icon.strokes() />
        </svg>
    }
    .into_any()
}
