//! The spells and scenes that Tracks brings.

use crate::actions;
use crate::games::d35::Casters;
use crate::params::{Holds, Param};
use crate::rules::{ActionSet, ActionSpec, SharedScene, Vocabulary};

pub(super) const VOCABULARY: Vocabulary = Vocabulary {
    actions: &[OwnSpell::SPECS, Scene::SPECS, SharedScene::SPECS],
    ..Vocabulary::NONE
};

pub(super) const FEET: Param = Param::new("feet", "feet", Holds::POINTS).bare().required();
pub(super) const LAST: Param = Param::new("last", "feet in the round before", Holds::POINTS);
const BONUS: &[Param] = &[Param::BONUS];

actions! {
    pub(super) enum OwnSpell {
        Slow = ActionSpec::spell("slow-disease", 1),
        Improve = ActionSpec::spell("improve-disease-recovery", 1).suggested(),
        Accelerate = ActionSpec::spell("accelerate-disease", 1)
            .takes(&[Param::DC.about("save DC").usual(), Casters::PARAM]),
    }
}

actions! {
    pub(super) enum Scene {
        MummyNear = ActionSpec::scene("mummy-near", "the mummy came within 60 ft"),
        MummyFar = ActionSpec::scene("mummy-far", "the mummy went beyond 60 ft"),
        MummyDestroyed =
            ActionSpec::scene("mummy-destroyed", "another mummy was destroyed within 300 ft"),
        BreakFree = ActionSpec::scene("break-free", "tried to break free").takes(BONUS),
        Felled =
            ActionSpec::scene("felled", "felled a living creature, or made it helpless").takes(BONUS),
        Exertion = ActionSpec::scene("exertion", "took more than a standard action").takes(BONUS),
        Moved = ActionSpec::scene("moved", "moved this round").asked("moved N feet this round").takes(&[FEET, LAST]).quiet(),
        Aura = ActionSpec::scene("aura", "spent a round beside others").takes(&[Param::NEAR.usual()]),
        Hurried = ActionSpec::scene("hurried", "moved at over half speed").takes(BONUS),
        Impact = ActionSpec::scene("impact", "landed a blow, shot or threw").takes(BONUS),
        Struck = ActionSpec::scene("struck", "was hit by an attack").takes(BONUS),
    }
}
