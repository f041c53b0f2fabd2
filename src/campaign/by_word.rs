//! How a stored command refers to a declared field or action: by its game and its word.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use strum::VariantArray;

use super::Order;
use crate::creature::Edit;
use crate::games::GameId;
use crate::params::Args;
use crate::rules::{ActionId, ActionRequest, ActionSpec, Catalog};
use crate::rulesets::catalog;
use crate::words::Text;

pub trait Declared: Sized {
    type Stored: Serialize + DeserializeOwned;

    fn stored(&self) -> Option<Self::Stored>;
    fn restore(stored: Self::Stored) -> Option<Self>;
}

pub fn serialize<T: Declared, S: Serializer>(value: &T, out: S) -> Result<S::Ok, S::Error> {
    value.stored().ok_or_else(|| serde::ser::Error::custom("no game declares it"))?.serialize(out)
}

pub fn deserialize<'de, T: Declared, D: Deserializer<'de>>(input: D) -> Result<T, D::Error> {
    T::restore(T::Stored::deserialize(input)?)
        .ok_or_else(|| serde::de::Error::custom("its game no longer declares it"))
}

fn game_with(declares: impl Fn(&Catalog) -> bool) -> Option<GameId> {
    GameId::VARIANTS.iter().copied().find(|&game| declares(catalog(game)))
}

fn game_of(spec: &ActionSpec) -> Option<GameId> {
    game_with(|catalog| catalog.action(spec.id) == Some(spec))
}

impl<T: Declared> Declared for Vec<T> {
    type Stored = Vec<T::Stored>;

    fn stored(&self) -> Option<Self::Stored> {
        self.iter().map(T::stored).collect()
    }

    fn restore(stored: Self::Stored) -> Option<Self> {
        stored.into_iter().map(T::restore).collect()
    }
}

impl Declared for Edit {
    type Stored = (GameId, Text, Text);

    fn stored(&self) -> Option<Self::Stored> {
        let game = game_with(|catalog| catalog.fields().contains(&self.field()))?;
        Some((game, self.field().word.into(), self.value().into()))
    }

    fn restore((game, word, value): Self::Stored) -> Option<Self> {
        Self::new(catalog(game).field(&word).ok()?, &value).ok()
    }
}

impl Declared for Order {
    type Stored = (GameId, ActionId, Option<Args>);

    fn stored(&self) -> Option<Self::Stored> {
        Some((game_of(self.spec)?, self.spec.id, self.args.clone()))
    }

    fn restore((game, id, args): Self::Stored) -> Option<Self> {
        Some(Self { spec: catalog(game).action(id)?, args })
    }
}

/// The figures of whoever does it are looked up again when it is run.
impl Declared for ActionRequest {
    type Stored = (GameId, ActionId, Args);

    fn stored(&self) -> Option<Self::Stored> {
        Some((game_of(self.spec)?, self.spec.id, self.args.clone()))
    }

    fn restore((game, id, args): Self::Stored) -> Option<Self> {
        Some(Self { spec: catalog(game).action(id)?, args, by: None })
    }
}
