//! A short seeded run of each fuzz target.

#[test]
fn no_target_finds_a_difference() {
    for (name, runs) in [("json", 30_000), ("yaml", 3_000), ("pattern", 1_500), ("decoder", 2_000)]
    {
        let mut target = typetight_tests::fuzz::target(name).unwrap();
        let mut random = fastrand::Rng::with_seed(9);
        let accepted = (0..runs)
            .filter(|_| target(&mut random).unwrap_or_else(|finding| panic!("{name}: {finding}")));
        assert!((runs / 5..runs).contains(&accepted.count()), "{name} tests only one side");
    }
}
