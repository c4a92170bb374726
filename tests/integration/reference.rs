//! Panels against small reference images. `UPDATE_REFERENCES=1` writes them anew: look at them before committing.

use std::path::Path;

use crate::support::{CELLAR, Desk, picture, png};

const SHRINK: usize = 6;

#[test]
fn panels_look_like_their_reference_images() {
    let desk = Desk::with(CELLAR);
    desk.run("board level.yaml --top 1 -o out").ends(0);
    for (number, name) in [(1, "establish"), (2, "take"), (4, "walk")] {
        let ([width, height], pixels) = picture(&desk.path(&format!("out/solution-01/panel-0{number}.png")));
        let average = |x: usize, y: usize, channel: usize| {
            let square =
                (0..SHRINK * SHRINK).map(|nth| pixels[(y * SHRINK + nth / SHRINK) * width + x * SHRINK + nth % SHRINK]);
            (square.map(|pixel| usize::from(pixel[channel])).sum::<usize>() / (SHRINK * SHRINK)) as u8
        };
        let cells = (0..height / SHRINK).flat_map(|y| (0..width / SHRINK).map(move |x| (x, y)));
        let small: Vec<u8> = cells.flat_map(|(x, y)| [0, 1, 2].map(|channel| average(x, y, channel))).collect();
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/reference/{name}.png"));
        if std::env::var_os("UPDATE_REFERENCES").is_some() {
            std::fs::write(&path, png([width / SHRINK, height / SHRINK], &small)).unwrap();
        }
        let reference = picture(&path).1.into_flattened();
        let changed = small.iter().zip(&reference).filter(|(one, other)| one.abs_diff(**other) > 12).count();
        assert!(small.len() == reference.len() && changed * 200 < small.len(), "{name}: {changed} values differ");
    }
}
