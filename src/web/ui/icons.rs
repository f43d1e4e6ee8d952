//! Line drawings on a grid of 24×24, as SVG paths.

pub const AGAIN: &str = "M19.5 12a7.5 7.5 0 1 1-2.4-5.5L19.5 9M19.5 4v5h-5";
pub const ALERT: &str = "M12 4 21.5 20h-19zM12 10v4.5M12 17.2v.1";
pub const ASIDE: &str = "M3 5h18v4H3zM5 9v10h14V9M10 13h4";
pub const BACK: &str = "M9 6 4 11l5 5M4 11h10a5 5 0 0 1 5 5v2";
pub const BIN: &str = "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5";
pub const BOOK: &str = "M6 3h13v18H6zM4 7h4M4 12h4M4 17h4M11 8h5M11 12h5";
pub const CHART: &str = "M4 4v16h16M9 16v-5M13.5 16V7M18 16v-7";
pub const CHECK: &str = "m5 12.5 4.5 4.5L19 7.5";
pub const CROSS: &str = "m6 6 12 12M18 6 6 18";
pub const CUT: &str = "M6 9V3h12v6M6 15v6h12v-6M2 12h3M8 12h3M13.5 12h3M19 12h3";
pub const DOWNLOAD: &str = "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14";
pub const EYE: &str =
    "M2.5 12S6 5.5 12 5.5 21.5 12 21.5 12 18 18.5 12 18.5 2.5 12 2.5 12M12 9.3a2.7 2.7 0 1 0 .01 0";
pub const FILE: &str = "M6 3h8l4 4v14H6zM14 3v4h4M9 12h6M9 16h6";
pub const FORWARD: &str = "m15 6 5 5-5 5M20 11H10a5 5 0 0 0-5 5v2";
pub const INBOX: &str = "M3 13 6 5h12l3 8v6H3zM3 13h5l1.5 3h5l1.5-3h5";
pub const JOIN: &str = "M8 7h12v14H8zM4 17V3h12M14 11v6M11 14h6";
pub const LEAVE: &str = "M10 4H5v16h5M10 12h10M16 8l4 4-4 4";
pub const LEFT: &str = "m14.5 6-6 6 6 6";
pub const PEOPLE: &str =
    "M9 5a3.2 3.2 0 1 0 .01 0M3 20a6 6 0 0 1 12 0M16 5.5a3 3 0 0 1 0 5.6M18 15a6 6 0 0 1 3 5";
pub const REVIEW: &str = "M8 5H5v16h14V5h-3M8 3h8v4H8zM9 14l2.2 2.2L15.5 12";
pub const RIGHT: &str = "m9.5 6 6 6-6 6";
pub const UPLOAD: &str = "M12 16V5M7.5 9 12 4.5 16.5 9M5 20h14";
