# The workspaces share one target folder, so that each dependency is built once.
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$PWD/target}"

step() {
    printf '\n[%4d s] %s\n' "$SECONDS" "$*"
    "$@"
}
