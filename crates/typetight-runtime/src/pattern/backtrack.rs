//! Matching as ECMA-262 describes it, within a number of steps.

use super::program::{Instruction, Programs, is_in, next_character};

/// `None` once `steps` are used up.
pub(super) fn search(programs: &Programs, text: &str, steps: &mut usize) -> Option<bool> {
    let slots = vec![None; programs.slot_count];
    let mut matcher = Matcher { programs, text, steps, slots, trail: Vec::new() };
    let is_anchored = matches!(programs.main.first(), Some(Instruction::Start));
    let last = if is_anchored { 0 } else { text.len() };
    for start in (0..=last).filter(|&start| text.is_char_boundary(start)) {
        if matcher.run(&programs.main, start, false)? {
            return Some(true);
        }
    }
    Some(false)
}

struct Matcher<'a> {
    programs: &'a Programs,
    text: &'a str,
    steps: &'a mut usize,
    slots: Vec<Option<usize>>,
    trail: Vec<Undo>,
}

enum Undo {
    Retry { next: usize, at: usize },
    Restore { slot: usize, old: Option<usize> },
}

impl Matcher<'_> {
    /// After a failure the slots are as before. After a match, the trail can still restore them.
    fn run(&mut self, code: &[Instruction], mut at: usize, is_backward: bool) -> Option<bool> {
        let base = self.trail.len();
        let mut next = 0;
        while let Some(instruction) = code.get(next) {
            *self.steps = self.steps.checked_sub(1)?;
            let mut jump = 1;
            let advanced = match *instruction {
                Instruction::Class(ref ranges) => next_character(self.text, at, is_backward)
                    .and_then(|(character, beyond)| is_in(ranges, character).then_some(beyond)),
                Instruction::Start => (at == 0).then_some(at),
                Instruction::End => (at == self.text.len()).then_some(at),
                Instruction::Fork(first, second) => {
                    self.trail.push(Undo::Retry { next: next.wrapping_add_signed(second), at });
                    jump = first;
                    Some(at)
                }
                Instruction::Jump(distance) => {
                    jump = distance;
                    Some(at)
                }
                Instruction::Save(slot) | Instruction::Clear(slot) => {
                    let new = matches!(instruction, Instruction::Save(_)).then_some(at);
                    let old = std::mem::replace(&mut self.slots[slot], new);
                    self.trail.push(Undo::Restore { slot, old });
                    Some(at)
                }
                Instruction::Progress(slot) => (self.slots[slot] != Some(at)).then_some(at),
                Instruction::Look(index) => self.look(index, at)?.then_some(at),
                Instruction::BackReference(start, end) => self.repeat(start, end, at, is_backward),
            };
            let resumed = advanced.map(|at| (next.wrapping_add_signed(jump), at));
            match resumed.or_else(|| self.backtrack(base)) {
                Some(state) => (next, at) = state,
                None => return Some(false),
            }
        }
        Some(true)
    }

    fn backtrack(&mut self, base: usize) -> Option<(usize, usize)> {
        while self.trail.len() > base {
            match self.trail.pop()? {
                Undo::Retry { next, at } => return Some((next, at)),
                Undo::Restore { slot, old } => self.slots[slot] = old,
            }
        }
        None
    }

    /// A look-around keeps what it captured, and is never entered again from behind.
    fn look(&mut self, index: usize, at: usize) -> Option<bool> {
        let look = &self.programs.looks[index];
        let base = self.trail.len();
        let code = if look.is_behind { &look.backward } else { &look.forward };
        let is_found = self.run(code, at, look.is_behind)?;
        self.trail.extract_if(base.., |undo| matches!(undo, Undo::Retry { .. })).for_each(drop);
        Some(is_found != look.is_negated)
    }

    /// A reference to a group that took no part matches the empty string.
    fn repeat(&mut self, start: usize, end: usize, at: usize, is_backward: bool) -> Option<usize> {
        let span = self.slots[start].zip(self.slots[end]);
        let captured = span.and_then(|(start, end)| self.text.get(start..end)).unwrap_or_default();
        *self.steps = self.steps.saturating_sub(captured.len() / 16);
        match is_backward {
            true => self.text[..at].strip_suffix(captured).map(str::len),
            false => self.text[at..].starts_with(captured).then_some(at + captured.len()),
        }
    }
}
