//! The message board, which gives cameras to events.

use super::behaviour::Progress;
use super::events::Event;
use super::operator::Camera;

/// The most urgent events get a camera each, and then one for each of their further trees. A camera keeps its
/// assignment for as long as that is wanted, and the one on air is the last to be given a new one.
pub(super) fn assign(cameras: &mut [Camera], events: &[Event], on_air: Option<usize>, now: f32) {
    let live = events.iter().enumerate().filter(|(_, event)| event.from <= now && now < event.to);
    let mut wanted =
        Vec::from_iter(live.flat_map(|(index, event)| (0..event.trees.len()).map(move |nth| (index, nth))));
    wanted.sort_by(|a, b| a.1.cmp(&b.1).then(events[b.0].urgency(now).total_cmp(&events[a.0].urgency(now))));
    wanted.truncate(cameras.len());
    let mut waiting = Vec::from_iter(
        wanted.iter().filter(|&&one| cameras.iter().all(|camera| camera.assignment != Some(one))).rev().copied(),
    );
    let mut order = Vec::from_iter(0..cameras.len());
    order.sort_by_key(|&index| Some(index) == on_air);
    for index in order {
        let camera = &mut cameras[index];
        if camera.assignment.is_none_or(|own| !wanted.contains(&own)) {
            let next = waiting.pop();
            if next != camera.assignment {
                (camera.assignment, camera.progress) = (next, Progress::default());
                camera.blackboard.clear();
                camera.refused.clear();
            }
        }
    }
}
