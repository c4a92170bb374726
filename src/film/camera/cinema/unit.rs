//! The camera unit: all that the cameras of one film share.

use super::events::Event;
use super::style::StyleSettings;
use super::tree::Trees;
use crate::film::camera::idiom::Idioms;
use crate::film::camera::previs::Previs;
use crate::film::camera::take::Take;

pub(super) struct Unit<'s, 'a> {
    pub previs: Previs<'s, 'a>,
    pub takes: &'s [Take<'a>],
    pub idioms: &'s Idioms,
    pub trees: &'s Trees,
    pub events: Vec<Event>,
    pub style_settings: StyleSettings,
}
