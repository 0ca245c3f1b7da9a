/// Runs `work` on a stack that is deep enough for any input within the documented limits, whatever
/// the caller's thread has. The memory is only reserved, so an ordinary schema touches little of it.
pub(crate) fn with_room<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    const STACK_BYTES: usize = 256 << 20;
    std::thread::scope(|scope| {
        let worker = std::thread::Builder::new()
            .name("typetight".into())
            .stack_size(STACK_BYTES)
            .spawn_scoped(scope, work);
        worker
            .expect("the system can start one more thread")
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
