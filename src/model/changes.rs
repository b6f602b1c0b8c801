//! The changes of one finding.

use std::ops::Deref;

use super::{Change, Lazy};

/// Those that force replacement, then the worst first, then the followers. It reads as a slice.
#[derive(Clone, Debug)]
pub enum Changes {
    /// Made with their finding.
    Made(Vec<Change>),
    /// The attributes of a resource that is created or deleted, when all of them are followers.
    /// They are most of a large plan, and few are ever looked at.
    Followers(Lazy<Vec<Change>>),
}

impl Changes {
    /// Those that are not followers. Unlike reading them all, this makes none.
    pub fn own(&self) -> &[Change] {
        match self {
            Self::Made(all) => &all[..all.partition_point(|change| !change.follower)],
            Self::Followers(_) => &[],
        }
    }

    /// How many followers come after changes of its own. None, if it has no change of its own.
    pub fn beside_own(&self) -> usize {
        match self.own().len() {
            0 => 0,
            own => self.len() - own,
        }
    }
}

impl Deref for Changes {
    type Target = [Change];

    fn deref(&self) -> &[Change] {
        match self {
            Self::Made(all) => all,
            Self::Followers(all) => all,
        }
    }
}

impl<'a> IntoIterator for &'a Changes {
    type Item = &'a Change;
    type IntoIter = std::slice::Iter<'a, Change>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
