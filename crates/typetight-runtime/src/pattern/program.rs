//! Patterns with look-around or back-references, as instructions.
//!
//! The crates that have these features bound neither the time of a look-ahead nor that of a
//! document. Here backtracking counts every step, and a pattern without back-references falls back
//! on a simulation in linear time, so it always gets a verdict.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Count, backtrack, simulate};
use crate::limits::{self, Limit};

/// The steps of backtracking that each byte of a string pays for.
const STEPS_PER_BYTE: usize = 32;

pub enum Expression {
    /// One character of these sorted ranges.
    Class(Vec<(char, char)>),
    Start,
    End,
    Sequence(Vec<Expression>),
    Either(Vec<Expression>),
    Repeat {
        body: Box<Expression>,
        count: Count,
        is_greedy: bool,
    },
    Group(usize, Box<Expression>),
    Look {
        body: Box<Expression>,
        is_behind: bool,
        is_negated: bool,
    },
    BackReference(usize),
}

/// Jumps are relative, so that the instructions of a repeated body can be copied.
#[derive(Clone)]
pub(super) enum Instruction {
    Class(Arc<[(char, char)]>),
    Start,
    End,
    /// Goes on at the first, and failing that at the second.
    Fork(isize, isize),
    Jump(isize),
    /// Notes the position in a slot.
    Save(usize),
    Clear(usize),
    /// Fails at the position in the slot, since an optional repetition may not be empty.
    Progress(usize),
    Look(usize),
    /// Matches the text between the positions in two slots.
    BackReference(usize, usize),
}

pub(super) struct Look {
    pub forward: Vec<Instruction>,
    pub backward: Vec<Instruction>,
    pub is_behind: bool,
    pub is_negated: bool,
}

/// The instructions of a pattern, and of each look-around after those within it.
#[derive(Default)]
pub struct Programs {
    pub(super) main: Vec<Instruction>,
    pub(super) looks: Vec<Look>,
    pub(super) slot_count: usize,
    has_back_references: bool,
}

#[derive(Default)]
struct Compiler {
    programs: Programs,
    looks: BTreeMap<*const Expression, usize>,
    /// The first of the two slots of each group.
    groups: BTreeMap<usize, usize>,
}

impl Programs {
    pub(super) fn new(expression: &Expression) -> Self {
        let mut compiler = Compiler::default();
        let main = compiler.compile(expression, false);
        Self { main, ..compiler.programs }
    }

    pub(super) fn search(&self, text: &str) -> Option<bool> {
        let mut steps = STEPS_PER_BYTE.saturating_mul(text.len() + 8);
        if !self.has_back_references {
            let quick = backtrack::search(self, text, &mut steps);
            return Some(quick.unwrap_or_else(|| simulate::search(self, text)));
        }
        let left = limits::steps();
        steps = steps.saturating_add(left);
        let verdict = backtrack::search(self, text, &mut steps);
        limits::set_steps(steps.min(left));
        if verdict.is_none() {
            limits::exceed(Limit::Backtracking);
        }
        verdict
    }
}

impl Compiler {
    fn compile(&mut self, expression: &Expression, is_backward: bool) -> Vec<Instruction> {
        match expression {
            Expression::Class(ranges) => vec![Instruction::Class(ranges.as_slice().into())],
            Expression::Start => vec![Instruction::Start],
            Expression::End => vec![Instruction::End],
            Expression::Sequence(parts) => {
                let mut parts: Vec<_> =
                    parts.iter().map(|part| self.compile(part, is_backward)).collect();
                if is_backward {
                    parts.reverse();
                }
                parts.concat()
            }
            Expression::Either(options) => {
                either(options.iter().map(|option| self.compile(option, is_backward)).collect())
            }
            Expression::Repeat { body, count, is_greedy } => {
                self.repeat(body, *count, *is_greedy, is_backward)
            }
            Expression::Group(group, body) => {
                let start = self.group_slot(*group);
                let (first, last) =
                    if is_backward { (start + 1, start) } else { (start, start + 1) };
                let body = self.compile(body, is_backward);
                [vec![Instruction::Save(first)], body, vec![Instruction::Save(last)]].concat()
            }
            Expression::Look { body, is_behind, is_negated } => {
                let known = self.looks.get(&std::ptr::from_ref(expression)).copied();
                let index = known.unwrap_or_else(|| {
                    let forward = self.compile(body, false);
                    let backward = self.compile(body, true);
                    let look =
                        Look { forward, backward, is_behind: *is_behind, is_negated: *is_negated };
                    self.programs.looks.push(look);
                    self.programs.looks.len() - 1
                });
                self.looks.insert(expression, index);
                vec![Instruction::Look(index)]
            }
            Expression::BackReference(group) => {
                self.programs.has_back_references = true;
                let start = self.group_slot(*group);
                vec![Instruction::BackReference(start, start + 1)]
            }
        }
    }

    fn repeat(
        &mut self,
        body: &Expression,
        (least, most): Count,
        is_greedy: bool,
        is_backward: bool,
    ) -> Vec<Instruction> {
        // In ECMA-262, each repetition forgets what the one before captured.
        let mut once: Vec<Instruction> = Vec::new();
        for group in body.groups() {
            let start = self.group_slot(group);
            once.extend([Instruction::Clear(start), Instruction::Clear(start + 1)]);
        }
        once.extend(self.compile(body, is_backward));
        let mut code: Vec<Instruction> = (0..least).flat_map(|_| once.iter().cloned()).collect();
        if !matches!(body, Expression::Class(_)) {
            once.insert(0, Instruction::Save(self.programs.slot_count));
            once.push(Instruction::Progress(self.programs.slot_count));
            self.programs.slot_count += 1;
        }
        let fork = |past: usize| match is_greedy {
            true => Instruction::Fork(1, past as isize),
            false => Instruction::Fork(past as isize, 1),
        };
        let Some(most) = most else {
            let back = Instruction::Jump(-(once.len() as isize) - 1);
            return [code, vec![fork(once.len() + 2)], once, vec![back]].concat();
        };
        for left in (1..=most - least).rev() {
            code.push(fork(left * (once.len() + 1)));
            code.extend_from_slice(&once);
        }
        code
    }

    fn group_slot(&mut self, group: usize) -> usize {
        *self.groups.entry(group).or_insert_with(|| {
            self.programs.slot_count += 2;
            self.programs.slot_count - 2
        })
    }
}

fn either(options: Vec<Vec<Instruction>>) -> Vec<Instruction> {
    let end = options.iter().map(|option| option.len() + 2).sum::<usize>().saturating_sub(2);
    let last = options.len().saturating_sub(1);
    let mut code = Vec::new();
    for (index, option) in options.into_iter().enumerate() {
        code.extend((index < last).then_some(Instruction::Fork(1, option.len() as isize + 2)));
        code.extend(option);
        code.extend((index < last).then(|| Instruction::Jump((end - code.len()) as isize)));
    }
    code
}

impl Expression {
    fn parts(&self) -> &[Self] {
        match self {
            Self::Class(_) | Self::Start | Self::End | Self::BackReference(_) => &[],
            Self::Sequence(parts) | Self::Either(parts) => parts,
            Self::Repeat { body, .. } | Self::Group(_, body) | Self::Look { body, .. } => {
                std::slice::from_ref(body)
            }
        }
    }

    fn groups(&self) -> Vec<usize> {
        let own = if let Self::Group(group, _) = self { Some(*group) } else { None };
        own.into_iter().chain(self.parts().iter().flat_map(Self::groups)).collect()
    }

    /// About how many instructions it compiles to.
    pub fn size(&self) -> usize {
        let size = self.parts().iter().map(Self::size).fold(2, usize::saturating_add);
        match self {
            Self::Repeat { count: (least, most), .. } => {
                size.saturating_mul(most.unwrap_or(*least).max(1))
            }
            _ => size,
        }
    }
}

pub(super) fn is_in(ranges: &[(char, char)], character: char) -> bool {
    let index = ranges.partition_point(|range| range.1 < character);
    ranges.get(index).is_some_and(|range| range.0 <= character)
}

/// The character after a position, or before it, and the position beyond that character.
pub(super) fn next_character(text: &str, at: usize, is_backward: bool) -> Option<(char, usize)> {
    match is_backward {
        true => text[..at].chars().next_back().map(|last| (last, at - last.len_utf8())),
        false => text[at..].chars().next().map(|first| (first, at + first.len_utf8())),
    }
}
