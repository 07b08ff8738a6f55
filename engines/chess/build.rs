//! Chooses the net to embed. OpenBench's `make EVALFILE=...` names another through `GAMEHOUSE_CHESS_NET`.

fn main() {
    let shipped = || concat!(env!("CARGO_MANIFEST_DIR"), "/data/chess.net").to_owned();
    let net = std::env::var("GAMEHOUSE_CHESS_NET").ok().filter(|path| !path.is_empty()).unwrap_or_else(shipped);
    println!("cargo::rustc-env=EMBEDDED_NET={net}");
    println!("cargo::rerun-if-env-changed=GAMEHOUSE_CHESS_NET");
}
