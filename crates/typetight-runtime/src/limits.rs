//! What one document may cost.
//!
//! The stack and the steps of back-references are budgets of the whole document. They are kept for
//! the thread, since generated checks pass no context along.

use std::cell::Cell;

/// The most arrays and objects that may nest in a document.
pub const MAX_DEPTH: usize = 128;
/// The size of the largest file that is read.
pub const MAX_FILE_BYTES: u64 = 64 * 1024 * 1024;
/// The most violations that one [`Error`](crate::Error) lists.
pub const MAX_VIOLATIONS: usize = 100;

/// How much of the caller's stack a document may use. Threads have 2 MB by default.
const CALLER_STACK: usize = 768 << 10;
const LARGE_STACK: usize = 256 << 20;
const BACKTRACKING_STEPS: usize = 10_000_000;

/// A budget that ran out. No verdict that was reached after that can be trusted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Limit {
    Stack,
    Backtracking,
    /// Only a generator can meet it: a module that needs the feature does not compile without.
    Idna,
}

#[derive(Clone, Copy)]
struct Budget {
    stack: Stack,
    #[cfg_attr(not(feature = "backtracking"), expect(dead_code))]
    steps: usize,
    exceeded: Option<Limit>,
}

/// The part of the stack that a document may use.
#[derive(Clone, Copy)]
pub(crate) struct Stack {
    base: usize,
    allowance: usize,
}

thread_local! {
    static BUDGET: Cell<Option<Budget>> = const { Cell::new(None) };
    static STACK_ALLOWANCE: Cell<usize> = const { Cell::new(CALLER_STACK) };
}

/// While it lives, one document has the budget. It holds that of the enclosing one.
pub(crate) struct Scope(Option<Budget>);

impl Scope {
    #[inline]
    pub fn open() -> Self {
        let budget = Budget { stack: Stack::current(), steps: BACKTRACKING_STEPS, exceeded: None };
        Self(BUDGET.replace(Some(budget)))
    }

    #[inline]
    pub fn exceeded(&self) -> Option<Limit> {
        BUDGET.get()?.exceeded
    }
}

impl Drop for Scope {
    #[inline]
    fn drop(&mut self) {
        BUDGET.set(self.0);
    }
}

/// Runs `work` with the budget of one document, and tells which limit it exceeded, if any.
#[inline]
pub(crate) fn as_document<T>(work: impl FnOnce() -> T) -> (T, Option<Limit>) {
    let scope = Scope::open();
    (work(), scope.exceeded())
}

/// The steps that the document has left.
#[cfg(feature = "backtracking")]
pub(crate) fn steps() -> usize {
    BUDGET.get().map_or(BACKTRACKING_STEPS, |budget| budget.steps)
}

#[cfg(feature = "backtracking")]
pub(crate) fn set_steps(steps: usize) {
    BUDGET.set(BUDGET.get().map(|budget| Budget { steps, ..budget }));
}

#[cold]
pub(crate) fn exceed(limit: Limit) {
    let note = |budget: Budget| Budget { exceeded: budget.exceeded.or(Some(limit)), ..budget };
    BUDGET.set(BUDGET.get().map(note));
}

/// Runs `work` on a thread whose stack is deep enough for any input within the limits. That memory
/// is only reserved. It is `None` where no thread can be started.
pub fn on_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> Option<T> {
    let mut work = Some(work);
    let mut result = None;
    run_on_large_stack(&mut || result = work.take().map(|work| work()));
    result
}

/// Not generic, so that the code for threads is compiled once.
fn run_on_large_stack(work: &mut (dyn FnMut() + Send)) {
    #[cfg(feature = "_switches")]
    let off = crate::fast_paths::OFF.get();
    std::thread::scope(|scope| {
        let builder = std::thread::Builder::new().name("typetight".into()).stack_size(LARGE_STACK);
        let worker = builder.spawn_scoped(scope, || {
            #[cfg(feature = "_switches")]
            crate::fast_paths::OFF.set(off);
            STACK_ALLOWANCE.set(LARGE_STACK / 2);
            work();
        });
        if let Ok(Err(panic)) = worker.map(|worker| worker.join()) {
            std::panic::resume_unwind(panic);
        }
    });
}

impl Stack {
    /// That of the document under way, or else one that starts here.
    #[inline]
    pub fn current() -> Self {
        let fresh = || Self { base: stack_position(), allowance: STACK_ALLOWANCE.get() };
        BUDGET.get().map_or_else(fresh, |budget| budget.stack)
    }

    /// Whether one more level may be entered. If not, the limit is exceeded.
    #[inline]
    pub fn has_room(self) -> bool {
        let has_room = stack_position().abs_diff(self.base) < self.allowance;
        if !has_room {
            exceed(Limit::Stack);
        }
        has_room
    }
}

#[inline(always)]
fn stack_position() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(&marker).addr()
}

impl Limit {
    pub(crate) fn message(self) -> &'static str {
        match self {
            Self::Stack => "the document and its schema nest too deeply to be checked",
            Self::Idna => "checking an international host name needs the feature `idna`",
            Self::Backtracking => "matching a pattern exceeds the backtracking limit",
        }
    }
}
