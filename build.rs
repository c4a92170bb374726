//! Rebuilds when a file joins or leaves the embedded data, which the compiler alone would not notice.

fn main() {
    for folder in [
        "action-libraries",
        "kit",
        "panel-templates",
        "camera-idioms",
        "camera-trees",
        "phrasing",
        "src/workbench/page",
    ] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
