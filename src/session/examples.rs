//! The plans that a newcomer can try the page with.

use serde::{Deserialize, Serialize};

/// A plan to try the page with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Example {
    /// One CIDR block replaces a whole network.
    Cascade,
    /// A block replaces an Autopilot cluster.
    Autopilot,
    /// The mesh's labels are stripped.
    MeshLabels,
    /// A node pool's location policy goes to null.
    LocationPolicy,
    /// The mesh module turns the CNI off.
    MeshModule,
    /// One line from Terraform 0.11.
    IstioAuth,
}

impl Example {
    /// Each example, with its name and what it shows.
    pub const ALL: [(Self, &str, &str); 6] = [
        (Self::Cascade, "VPC cascade", "Changing one CIDR block replaces the whole network"),
        (
            Self::Autopilot,
            "Autopilot replaced",
            "Nobody edited it, yet Terraform wants to replace the cluster",
        ),
        (
            Self::MeshLabels,
            "Mesh labels",
            "Removing two labels looks harmless, but breaks the service mesh",
        ),
        (
            Self::LocationPolicy,
            "Location policy",
            "A node pool diff that comes back after every apply",
        ),
        (
            Self::MeshModule,
            "Mesh module on Autopilot",
            "Applying again turns off what the service mesh turned on",
        ),
        (Self::IstioAuth, "Istio auth", "One line of a Terraform 0.11 plan, quoted in a sentence"),
    ];

    /// Its name.
    pub fn name(self) -> &'static str {
        Self::ALL.iter().find(|(example, ..)| *example == self).map_or("", |(_, name, _)| name)
    }

    /// The plan that it opens.
    pub(super) fn text(self) -> &'static str {
        match self {
            Self::Cascade => include_str!("examples/vpc-cascade.txt"),
            Self::Autopilot => include_str!("examples/autopilot.txt"),
            Self::MeshLabels => include_str!("examples/mesh-labels.txt"),
            Self::LocationPolicy => include_str!("examples/location-policy.txt"),
            Self::MeshModule => include_str!("examples/mesh-module.txt"),
            Self::IstioAuth => include_str!("examples/istio-auth.txt"),
        }
    }
}
