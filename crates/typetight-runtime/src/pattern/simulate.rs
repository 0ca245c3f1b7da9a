//! Matching look-around in linear time, by following every way through a pattern at once.
//!
//! One sweep finds all the positions at which a look-around holds. A look-ahead holds where its
//! body, read backwards, can end, and a look-behind where its body can end as it is.

use super::program::{Instruction, Programs, is_in, next_character};

/// The pattern must have no back-reference.
pub(super) fn search(programs: &Programs, text: &str) -> bool {
    let mut holds: Vec<Vec<bool>> = Vec::new();
    for look in &programs.looks {
        let code = if look.is_behind { &look.forward } else { &look.backward };
        let mut found = ends(code, text, !look.is_behind, &holds);
        found.iter_mut().for_each(|found| *found ^= look.is_negated);
        holds.push(found);
    }
    ends(&programs.main, text, false, &holds).contains(&true)
}

/// For each offset, whether a match that starts anywhere can end there.
fn ends(code: &[Instruction], text: &str, is_backward: bool, holds: &[Vec<bool>]) -> Vec<bool> {
    let mut ends = vec![false; text.len() + 1];
    let mut visited_at = vec![usize::MAX; code.len() + 1];
    let mut pending = Vec::new();
    let mut advanced = Vec::new();
    let mut at = if is_backward { text.len() } else { 0 };
    loop {
        let upcoming = next_character(text, at, is_backward);
        pending.push(0);
        while let Some(index) = pending.pop() {
            if std::mem::replace(&mut visited_at[index], at) == at {
                continue;
            }
            let next = index + 1;
            match code.get(index) {
                None => ends[at] = true,
                Some(Instruction::Class(ranges)) => {
                    advanced.extend(
                        upcoming.filter(|upcoming| is_in(ranges, upcoming.0)).map(|_| next),
                    );
                }
                Some(Instruction::Start) => pending.extend((at == 0).then_some(next)),
                Some(Instruction::End) => pending.extend((at == text.len()).then_some(next)),
                Some(&Instruction::Fork(first, second)) => {
                    pending.extend([first, second].map(|jump| index.wrapping_add_signed(jump)));
                }
                Some(&Instruction::Jump(jump)) => pending.push(index.wrapping_add_signed(jump)),
                Some(&Instruction::Look(look)) => pending.extend(holds[look][at].then_some(next)),
                Some(
                    Instruction::Save(_)
                    | Instruction::Clear(_)
                    | Instruction::Progress(_)
                    | Instruction::BackReference(..),
                ) => pending.push(next),
            }
        }
        let Some((_, beyond)) = upcoming else { return ends };
        at = beyond;
        std::mem::swap(&mut pending, &mut advanced);
    }
}
