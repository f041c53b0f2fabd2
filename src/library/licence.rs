//! The licences of the rules data. Each has a folder of diseases, with a notice of what it covers.

use std::path::Path;

use itertools::Itertools;
use strum::VariantArray;

use super::asset;

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Licence {
    Ogl,
    /// Kept apart, because the rest of its game is under another licence.
    OglSecondEdition,
    Orc,
    CcBy,
}

impl Licence {
    /// The one whose folder holds an embedded file.
    pub(super) fn of(path: &Path) -> Option<Self> {
        Self::VARIANTS
            .iter()
            .copied()
            .find(|licence| path.starts_with(format!("diseases/{licence}")))
    }

    fn text(self) -> &'static str {
        match self {
            Self::Ogl | Self::OglSecondEdition => include_str!("../../licences/OGL-1.0a.txt"),
            Self::Orc => include_str!("../../licences/ORC-NOTICE.txt"),
            Self::CcBy => include_str!("../../licences/CC-BY-SRD.txt"),
        }
    }

    /// What each licence covers, and then each one's text, the code's first.
    pub fn notices() -> String {
        let covers = Self::VARIANTS.iter().map(|it| asset(&format!("diseases/{it}/NOTICE.txt")));
        let texts = Self::VARIANTS.iter().map(|licence| licence.text()).dedup();
        let covers = covers.flatten().join("\n");
        [&*covers, include_str!("../../LICENSE")].into_iter().chain(texts).join("\n--------\n\n")
    }
}
