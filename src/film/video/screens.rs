//! Stereo pairs, and the walls of a CAVE: each screen is a window on the set, seen off its axis from each eye.

use std::path::Path;

use glam::{Mat3, Vec2, Vec3};

use crate::base::diagnostic::{Diagnostic, Error, Report};
use crate::base::text_file;
use crate::base::yaml::{self, Fields, Node, keyword};
use crate::graphics::scene::{Lens, View};

const USUAL_EYES_APART: f32 = 0.064;

/// Points are in metres right, ahead and up.
#[derive(Default)]
pub(crate) struct Screens {
    eye: Vec3,
    eyes_apart: Option<f32>,
    /// If no screens are listed, there is one: the camera's own frame, at its focus.
    screens: Vec<(String, Screen)>,
}

#[derive(Clone, Copy)]
struct Screen {
    /// This is the bottom left corner, from which the two edges run.
    corner: Vec3,
    across: Vec3,
    up: Vec3,
}

/// A window is what one eye sees of one screen.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    pub size: [usize; 2],
    /// The screen is measured from between the eyes.
    screen: Option<Screen>,
    /// The eye lies so many metres to the right.
    offset: f32,
}

impl Screens {
    pub fn load(path: Option<&Path>, is_stereo: bool) -> Result<Self, Error> {
        let (mut report, mut all) = (Report::default(), Self::default());
        let source = path
            .map(|path| {
                Ok::<_, Error>(text_file::decode(
                    &path.display().to_string(),
                    &text_file::read_file(path)?,
                    &mut report,
                ))
            })
            .transpose()?;
        if let Some(root) = source.and_then(|source| yaml::parse(&source, &mut report)) {
            let top =
                Fields::read(&root, "a file of screens", &["format", "eye", "eyes-apart", "screens"], &mut report);
            top.get("format").map_or(Ok(()), |format| format.require_format(1))?;
            all.eye = top.value("eye", point, &mut report).unwrap_or_default();
            all.eyes_apart =
                top.value("eyes-apart", |node| node.within(0.0..=1.0), &mut report).filter(|apart| *apart > 0.0);
            for (name, node) in top.value("screens", Node::entries, &mut report).unwrap_or_default() {
                let is_plain = |name: &String| {
                    !name.is_empty()
                        && name.len() <= 60
                        && name.chars().all(|letter| letter.is_alphanumeric() || letter == '-')
                };
                let is_new = |name: &String| all.screens.iter().all(|(other, _)| other != name);
                let plain = name.text().ok().map(keyword).filter(is_plain).filter(is_new);
                let name =
                    report.take(plain.ok_or_else(|| name.expected("a name of its own, of letters, digits and `-`")));
                all.screens.extend(name.zip(Screen::read(node, all.eye, &mut report)));
            }
            if all.screens.is_empty() && all.eyes_apart.is_none() && !report.has_errors() {
                report.add(
                    Diagnostic::error("the file has neither `screens` nor an `eyes-apart` above 0").at(&root.span),
                );
            }
        }
        all.eyes_apart = all.eyes_apart.or(is_stereo.then_some(USUAL_EYES_APART));
        report.finish().map(|_| all)
    }

    /// Returns each window with what it adds to a file's name. The screens have pixels of one size, and all fit within
    /// `size`.
    pub fn windows(&self, size: [usize; 2]) -> Vec<(String, Window)> {
        let metres = |screen: &Screen| Vec2::new(screen.across.length(), screen.up.length());
        let largest = self.screens.iter().map(|(_, screen)| metres(screen)).fold(Vec2::ZERO, Vec2::max);
        let density = (Vec2::from(size.map(|pixels| pixels as f32)) / largest).min_element();
        let mut screens = Vec::from_iter(self.screens.iter().map(|(name, screen)| {
            let size = (metres(screen) * density / 2.0).round().to_array().map(|pairs| (2 * pairs as usize).max(16));
            (format!(".{name}"), size, Some(Screen { corner: screen.corner - self.eye, ..*screen }))
        }));
        screens.extend(screens.is_empty().then(|| (String::new(), size, None)));
        let eyes =
            self.eyes_apart.map_or(vec![("", 0.0)], |apart| vec![(".left", -apart / 2.0), (".right", apart / 2.0)]);
        let of_screen = |(name, size, screen): &(String, _, _)| {
            Vec::from_iter(
                eyes.iter()
                    .map(|&(eye, offset)| (format!("{name}{eye}"), Window { size: *size, screen: *screen, offset })),
            )
        };
        screens.iter().flat_map(of_screen).collect()
    }
}

fn point(node: &Node) -> Result<Vec3, Diagnostic> {
    node.point(1e3, "write `[right, ahead, up]`, in metres")
}

impl Screen {
    fn read(node: &Node, eye: Vec3, report: &mut Report) -> Option<Self> {
        const KEYS: [&str; 3] = ["bottom-left", "bottom-right", "top-left"];
        let (fields, wrong) = (Fields::read(node, "a screen", &KEYS, report), |cause: &str| {
            Diagnostic::error(cause.to_owned()).at(&node.span)
        });
        if KEYS.iter().any(|key| fields.get(key).is_none()) {
            report.add(wrong("a screen needs `bottom-left`, `bottom-right` and `top-left`"));
        }
        let [corner, right, top] = KEYS.map(|key| fields.value(key, point, report));
        let screen = Self { corner: corner?, across: right? - corner?, up: top? - corner? };
        let (across, up) = (screen.across.normalize_or_zero(), screen.up.normalize_or_zero());
        report.take(match () {
            _ if screen.across.length().min(screen.up.length()) < 0.01 || across.dot(up).abs() > 0.02 => {
                Err(wrong("these are not three corners of a rectangle"))
            }
            _ if (screen.corner - eye).dot(up.cross(across)) < 0.05 => {
                Err(wrong("this screen does not face the eye").hint("left and right are as the viewer sees them"))
            }
            _ => Ok(screen),
        })
    }
}

impl Window {
    /// Screens turn with the camera, but stay level, as the room that they stand in does.
    pub fn lens(&self, view: &View) -> Lens {
        let own = view.lens;
        let Some(Screen { corner, across, up }) = self.screen else {
            // The eyes look straight ahead, and their frames meet at the focus.
            let aside = own.eye_from_set().matrix3.transpose() * Vec3::X * self.offset;
            let shift = Vec2::NEG_X * self.offset / (view.focus - own.position).dot(own.forward()).max(0.5);
            return if self.offset == 0.0 {
                own
            } else {
                Lens {
                    position: own.position + aside,
                    target: own.target + aside,
                    shift,
                    is_orthographic: false,
                    ..own
                }
            };
        };
        let ahead = own.forward().truncate().normalize_or(Vec2::Y);
        let turn = Mat3::from_cols(-ahead.perp().extend(0.0), ahead.extend(0.0), Vec3::Z);
        let (middle, normal) = (corner + (across + up) / 2.0 - Vec3::X * self.offset, up.cross(across).normalize());
        let (position, distance) = (own.position + turn * Vec3::X * self.offset, middle.dot(normal).max(0.01));
        Lens {
            up: turn * up.normalize(),
            shift: Vec2::new(middle.dot(across.normalize()), middle.dot(up.normalize())) / distance,
            is_window: true,
            ..Lens::new(position, position + turn * normal, 36.0 * distance / across.length())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_walls_agree_along_their_seam_for_an_eye_off_the_middle() {
        let wall = |corner: [f32; 3], across: Vec3| Screen { corner: corner.into(), across, up: Vec3::Z * 2.0 };
        let screens = vec![
            ("left".into(), wall([-1.5, -1.5, 0.0], Vec3::Y * 3.0)),
            ("front".into(), wall([-1.5, 1.5, 0.0], Vec3::X * 3.0)),
        ];
        let windows = Screens { eye: Vec3::new(0.4, -0.2, 1.6), eyes_apart: Some(0.06), screens }.windows([900, 900]);
        let view = View::new(Lens::new(Vec3::new(5.0, 5.0, 1.6), Vec3::new(5.0, 9.0, 0.0), 30.0), Vec3::ZERO);
        // The point is on the left eye's ray through the seam, a metre up it.
        let point = Vec3::new(4.97, 5.0, 1.6) + Vec3::new(-1.5 - 0.37, 1.7, -0.6) * 3.0;
        let seen = [0, 2].map(|index| windows[index].1.lens(&view).projector(1.5).project(point).unwrap());
        assert!(
            seen[0].distance(Vec2::new(1.0, 0.5)) < 1e-4 && seen[1].distance(Vec2::new(0.0, 0.5)) < 1e-4,
            "{seen:?}"
        );
        assert_eq!((windows[3].0.as_str(), windows[3].1.size), (".front.right", [900, 600]));
    }
}
