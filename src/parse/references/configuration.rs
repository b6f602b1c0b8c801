//! The parts of a plan's `configuration` that matter here.

use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::expression::{Entries, Name, References};
use crate::model::Text;

/// The `configuration` of a JSON plan.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Configuration<'a> {
    #[serde(borrow)]
    pub(super) root_module: Module<'a>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
pub(super) struct Module<'a> {
    #[serde(deserialize_with = "without_constants")]
    pub resources: Vec<Block<'a>>,
    pub module_calls: Entries<'a, Block<'a>>,
    pub outputs: Entries<'a, Output<'a>>,
    pub variables: Entries<'a, Variable<'a>>,
    /// A JSON plan has none.
    #[serde(skip)]
    pub locals: Entries<'a, References<'a>>,
}

/// Of a resource only the references matter, and most of its arguments have none.
fn without_constants<'de: 'a, 'a, D: Deserializer<'de>>(
    from: D,
) -> Result<Vec<Block<'a>>, D::Error> {
    let mut blocks = Vec::<Block<'a>>::deserialize(from)?;
    for Block { expressions, .. } in &mut blocks {
        expressions.0 = expressions.0.drain(..).filter(|(_, it)| !it.0.is_empty()).collect();
    }
    blocks.shrink_to_fit();
    Ok(blocks)
}

/// A `resource`, `data` or `module` block.
#[derive(Debug, Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
pub(super) struct Block<'a> {
    pub address: Name<'a>,
    pub expressions: Entries<'a, References<'a>>,
    pub count_expression: References<'a>,
    pub for_each_expression: References<'a>,
    pub depends_on: References<'a>,
    pub source: Name<'a>,
    pub module: Option<Box<Module<'a>>>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
pub(super) struct Output<'a> {
    pub expression: References<'a>,
    pub sensitive: bool,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
pub(super) struct Variable<'a> {
    pub sensitive: bool,
    pub default: Option<&'a RawValue>,
}

/// A module in its place in the tree of calls.
pub(super) struct Scope<'c> {
    /// Its address without keys, or `""` for the root.
    pub address: String,
    pub module: &'c Module<'c>,
    /// The scope that calls it, the name of the call, and the call.
    pub caller: Option<(usize, &'c str, &'c Block<'c>)>,
}

impl Scope<'_> {
    /// The absolute address of something in this module.
    pub fn absolute(&self, local: &str) -> Text {
        if self.address.is_empty() {
            local.into()
        } else {
            [&self.address, ".", local].concat().into()
        }
    }
}

impl Configuration<'_> {
    /// The `source` of every module call, by the module's address without keys.
    pub fn module_sources(&self) -> Vec<(Text, Text)> {
        let source =
            |scope: Scope| Some((scope.address.into(), Text::new(&*scope.caller?.2.source)));
        self.scopes().into_iter().filter_map(source).collect()
    }

    /// Every module, each after its caller.
    pub(super) fn scopes(&self) -> Vec<Scope<'_>> {
        let mut scopes =
            vec![Scope { address: String::new(), module: &self.root_module, caller: None }];
        let mut at = 0;
        while let Some(parent) = scopes.get(at).map(|scope| scope.module) {
            for (name, call) in &parent.module_calls.0 {
                let address = scopes[at].absolute(&format!("module.{}", &**name)).into();
                let module = call.module.as_deref().unwrap_or(&EMPTY);
                scopes.push(Scope { address, module, caller: Some((at, name, call)) });
            }
            at += 1;
        }
        scopes
    }
}

static EMPTY: Module = Module {
    resources: Vec::new(),
    module_calls: Entries(Vec::new()),
    outputs: Entries(Vec::new()),
    variables: Entries(Vec::new()),
    locals: Entries(Vec::new()),
};
