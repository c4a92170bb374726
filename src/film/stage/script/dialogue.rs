//! Each spoken line has a cue to itself, but for a first one that the actor says while acting.

use crate::base::name::EntityId;
use crate::base::yaml::keyword;
use crate::film::stage::{Cue, Participant, Purpose, Stage};
use crate::level::wording::captions;

/// Leaves each cue with one line at most.
pub(super) fn with_replies<'a>(stage: &Stage<'a>, cues: Vec<Cue<'a>>) -> Vec<Cue<'a>> {
    let (mut all, panels) = (Vec::new(), &stage.workshop.kit.defaults.panels);
    let template = stage.workshop.templates.named(&panels.speaking.value);
    for mut cue in cues {
        let mut lines = std::mem::take(&mut cue.lines).into_iter().peekable();
        let (first, mut addressed) = (all.len(), cue.actor.and_then(Participant::entity));
        cue.lines.extend(lines.next_if(|line| Some(line.speaker) == addressed));
        cue.caption.extend(cue.lines.iter().map(|line| format!(" “{}”", line.words)));
        all.push(cue.clone());
        let room_of = |who: EntityId| stage.room_of(&cue.after, Participant::Entity(who));
        for line in lines {
            let (speaker, room) = (line.speaker, room_of(line.speaker));
            let caption = format!("{}: “{}”", captions::capitalised(&stage.setting.entity(speaker).label), line.words);
            // Someone who is off stage, or down, is only heard.
            if room.is_none() || !stage.is_character(speaker) || stage.cast.is_down(&cue.after, speaker) {
                all[first].caption += &format!(" {caption}");
                continue;
            }
            let named = cue.actor.iter().chain(&cue.named).filter_map(|participant| participant.entity());
            let can_listen = |&id: &EntityId| id != speaker && stage.is_character(id) && room_of(id) == room;
            let listener = addressed.into_iter().chain(named).find(can_listen).map(Participant::Entity);
            let mut reply = Cue::new(Purpose::Event, template, Some(Participant::Entity(speaker)), &cue.after);
            reply.roles.extend(listener.map(|listener| (keyword(&panels.listener), listener)));
            (reply.key, addressed) = (format!("{} speaks", stage.rules.entity(speaker).name), Some(speaker));
            all.push(Cue { caption, named: Vec::from_iter(listener), lines: vec![line], ..reply });
        }
    }
    all
}
