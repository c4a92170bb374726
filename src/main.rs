//! x
fn main() {
    for a in std::env::args().skip(1) {
        match levelboard::Project::load(&a) {
            Ok(p) => {
                for w in p.warnings() {
                    println!("{w}")
                }
            }
            Err(e) => println!("{e}"),
        }
    }
}
