//! What to do about a change. `present` turns a remedy into sentences and a snippet.

use super::{Path, Syntax, Text, Value, words};

/// One way to make a change go away.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remedy {
    /// What sort of step it is.
    pub kind: RemedyKind,
    /// Whom it is for.
    pub audience: Audience,
    /// The published module that it is for.
    pub module: Option<Text>,
    /// What to do, in the words of its rule.
    pub title: Text,
    /// What it costs or hides, in the words of its rule.
    pub detail: Option<Text>,
    /// What else the user must know to follow it in this plan.
    pub caveats: Vec<Caveat>,
    /// What to write or run, with the plan's own values.
    pub edit: Option<Edit>,
}

/// A change to the configuration, or a command.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Give an attribute, a map's key or a block this value.
    Set {
        path: Path,
        value: Value,
        /// The names in the path and in the value that are written as blocks.
        blocks: Vec<Text>,
        syntax: Syntax,
    },
    /// Add paths to `ignore_changes`.
    Ignore { paths: Vec<Path>, syntax: Syntax },
    /// Ask for a provider version, or a later one.
    Require {
        source: Text,
        version: Text,
        /// Whether to stop short of the next major version, which is safe only if the version in
        /// use is known to be older.
        stays_in_major: bool,
        /// Whether Terraform knows providers by their source, as it does from 0.13 on.
        has_sources: bool,
    },
    /// HCL or a shell command that a rule spells out.
    Written(String),
}

/// A limit or a cost of a remedy in this plan.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Caveat {
    /// The plan does not show all of the value, so there is no snippet.
    ValueNotShown,
    /// The live resource has no value to copy.
    NotLive,
    /// The paste lacks the top of the resource, so the path may lack parents.
    ParentsUnknown,
    /// The path has a position that may not be the true one.
    PositionUnsure,
    /// The change may only come with a replacement that something else forces.
    ComesWithReplacement,
    /// It is to apply the plan, which replaces the resource.
    ApplyingReplaces,
    /// The snippet is not in the language of Terraform 0.11.
    NewerSyntax,
    /// A whole block is ignored, and not only the attribute that changes.
    HidesBlock(Text),
    /// The whole map is ignored, since this Terraform cannot ignore a key that is not configured.
    HidesMap,
    /// Terraform's version is unknown, and before 0.14 the whole map must be ignored.
    KeyNeedsTerraform014,
    /// The provider version that made the plan.
    ProviderInUse(Text),
    /// The snippet is for one of this many changes that share its explanation.
    OneOf(usize),
    /// The upgrade is to another major version.
    NewMajor,
    /// The provider's version is unknown, so it may have the fix of this version already.
    OnlyIfOlderThan(Text),
    /// The resource is inside the published module with this source.
    InsideModule(Text),
}

words! {
    /// The sort of step that a remedy is.
    RemedyKind {
        /// Set the live value in the configuration.
        Pin = "pin",
        /// Edit the configuration in some other way.
        Config = "config",
        /// Take a newer provider.
        Upgrade = "upgrade",
        /// Run a command.
        Command = "command",
        /// Add a path to `ignore_changes`.
        Ignore = "ignore",
    }
}

words! {
    /// Whom a remedy is for.
    Audience {
        /// Those who can edit the resource's own block.
        Resource = "resource",
        /// Users of a published module.
        Module = "module",
        /// Both.
        Anyone = "anyone",
    }
}
