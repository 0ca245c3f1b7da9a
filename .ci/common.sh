# The workspaces share one target folder and one profile, so that each dependency is built once.
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$PWD/target}"
export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false

step() {
    printf '\n[%4d s] %s\n' "$SECONDS" "$*"
    "$@"
}
