//! How one piece of RON differs from another.

use imara_diff::{Algorithm, Diff, InternedInput};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

/// Bytes to keep, bytes to drop, and what goes in their place, over and over. The rest is kept.
#[derive(Debug, Serialize, Deserialize)]
pub struct Patch(Vec<(usize, usize, ByteBuf)>);

/// How many bytes two runs of them begin with alike.
fn alike<'a>(one: impl Iterator<Item = &'a u8>, other: impl Iterator<Item = &'a u8>) -> usize {
    one.zip(other).take_while(|(one, other)| one == other).count()
}

fn fields(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|byte| *byte == b',')
}

/// Where each field begins, and where the last ends.
fn offsets(text: &[u8]) -> Vec<usize> {
    let ends = fields(text).scan(0, |end, field| {
        *end += field.len();
        Some(*end)
    });
    [0].into_iter().chain(ends).collect_vec()
}

impl Patch {
    pub fn between(old: &[u8], new: &[u8]) -> Self {
        match new.strip_prefix(old) {
            Some(added) => Self(vec![(old.len(), 0, ByteBuf::from(added))]),
            None => Self::field_by_field(old, new),
        }
    }

    fn field_by_field(old: &[u8], new: &[u8]) -> Self {
        let mut input = InternedInput::default();
        input.update_before(fields(old));
        input.update_after(fields(new));
        let (old_at, new_at, mut done) = (offsets(old), offsets(new), 0);
        let diff = Diff::compute(Algorithm::Myers, &input);
        let edits = diff.hunks().map(|hunk| {
            let (start, end) =
                (old_at[hunk.before.start as usize], old_at[hunk.before.end as usize]);
            let added = &new[new_at[hunk.after.start as usize]..new_at[hunk.after.end as usize]];
            let head = alike(old[start..end].iter(), added.iter());
            let tail = alike(old[start + head..end].iter().rev(), added[head..].iter().rev());
            let kept = start + head - std::mem::replace(&mut done, end - tail);
            (kept, end - tail - start - head, ByteBuf::from(&added[head..added.len() - tail]))
        });
        Self(edits.collect())
    }

    pub fn apply(&self, mut old: &[u8]) -> Option<Vec<u8>> {
        let mut new = Vec::with_capacity(old.len() + 64);
        for (kept, dropped, added) in &self.0 {
            new.extend(old.get(..*kept)?);
            new.extend(added.as_slice());
            old = old[*kept..].get(*dropped..)?;
        }
        new.extend(old);
        Some(new)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Stream;

    #[test]
    fn a_patch_turns_any_text_into_any_other() {
        let mut dice = Stream::new(1);
        let mut text = || (1..dice.die(30)).map(|_| b"ab,"[dice.die(3) as usize - 1]).collect_vec();
        for _ in 0..2000 {
            let (old, new) = (text(), text());
            assert_eq!(Patch::between(&old, &new).apply(&old), Some(new));
        }
    }
}
