//! The treatments, orders and scenes that only some PF2 diseases answer to.

use crate::actions;
use crate::creature::Field;
use crate::games::pf2::magic::AGAINST;
use crate::params::Param;
use crate::rules::{ActionSet, ActionSpec, Vocabulary};

pub(super) const VOCABULARY: Vocabulary = Vocabulary { actions: &[Act::SPECS], ..Vocabulary::NONE };

actions! {
    pub(super) enum Act {
        Amputation = ActionSpec::treatment("amputation", "Cuts off the limb, and the disease with it")
            .takes(&[AGAINST])
            .once(),
        Surgery = ActionSpec::treatment("surgery", "Medicine, to cut the disease out")
            .takes(&[AGAINST])
            .needs(Field::HEAL)
            .once(),
        Daylight = ActionSpec::order("daylight", "Kept in sunlight, or a light of rank 3")
            .logged("is kept in bright light", "is out of the bright light"),
        Retched = ActionSpec::scene("retched", "retched, to be less sickened").also(&["retch"]),
        Slashed = ActionSpec::scene("slashed", "was hurt by slashing damage"),
        Pierced = ActionSpec::scene("pierced", "was hurt by piercing damage"),
        Bit = ActionSpec::scene("bit", "bit someone").also(&["bite"]).takes(&[Param::NEAR.about("who was bitten").required()]),
    }
}
