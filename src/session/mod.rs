//! Everything that the page does, without a browser.
//!
//! A [`Session`] runs in the worker. It holds the current review and all that is computed from
//! it, and answers each request with the updates that the page must draw.

pub mod camera;
mod catalogue;
mod compare;
mod contents;
mod detail;
pub mod examples;
mod export;
mod filter;
mod fixes;
pub mod folder;
mod graphs;
pub mod history;
mod judging;
mod list;
mod marks;
mod opening;
mod origins;
mod overview;
pub mod protocol;
mod rehearsal;
pub mod review;
mod rows;
mod schemas;
mod sharing;
mod state;
mod summary;
mod tally;
mod team_rules;
#[cfg(test)]
mod tests;
mod versions;
mod workspace;

pub use rehearsal::rehearse;
pub use state::Session;
