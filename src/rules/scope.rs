//! Where a change stands: its resource, its path and the blocks around it.

use std::cell::RefCell;

use crate::meaning::policy::Accounts;
use crate::model::{Node, Resource, Step, Text, Value};

/// Where a change stands.
pub struct Scope<'a> {
    /// Its resource.
    pub resource: &'a Resource,
    /// Its path.
    pub path: &'a [Step],
    /// The names in its path.
    pub names: &'a [Text],
    /// The block around it.
    pub block: &'a Block<'a>,
    /// The AWS accounts that its plan is for.
    pub accounts: &'a Accounts,
}

/// The fields of a block, and the block around that.
pub struct Block<'a> {
    /// Its attributes and nested blocks.
    pub fields: &'a [Node],
    /// `None` at the top of the resource.
    pub outer: Option<&'a Block<'a>>,
    pub(super) guards: Tested,
}

impl<'a> Block<'a> {
    /// The block with these fields, inside `outer`.
    pub fn new(fields: &'a [Node], outer: Option<&'a Self>) -> Self {
        Self { fields, outer, guards: Default::default() }
    }
}

/// What a plan shows of an attribute that a rule asks about.
#[derive(Clone)]
pub(super) enum Seen {
    /// It fits. This is its value, if that is text to show as evidence.
    Fits(Option<Value>),
    Differs,
    /// Unknown or sensitive, which is not what was asked for.
    Withheld,
    /// Not in the plan's text.
    Hidden,
}

/// What has been seen from one block, by the address of the pattern that asked. Every key of a map
/// asks the same of the attributes around it, so asking afresh would cost the square of its size.
#[derive(Default)]
pub struct Tested(pub(super) RefCell<Vec<(usize, Seen)>>);
