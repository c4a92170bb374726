//! The OpenGL renderer. A context belongs to one thread, so it has its own, which others send their scenes to.

mod context;
mod meshes;
mod passes;
mod programs;

use std::sync::mpsc::{Sender, channel};
use std::thread::JoinHandle;

use super::{Frame, Quality, Renderer, blur};
use crate::base::diagnostic::{Diagnostic, Error};
use crate::graphics::scene::{Scene, View};
use passes::Passes;

type Failure = Box<dyn std::error::Error>;

struct DrawRequest {
    scene: Scene,
    view: View,
    size: [usize; 2],
    quality: Quality,
    reply: Sender<Result<Frame, String>>,
}

pub(super) struct Gl {
    requests: Sender<DrawRequest>,
    thread: Option<JoinHandle<()>>,
}

const STOPPED: &str = "the driver has stopped";

impl Gl {
    pub fn open(needs_gpu: bool) -> Result<Self, String> {
        if needs_gpu && !context::may_have_gpu() {
            return Err("there is no GPU".to_owned());
        }
        let ((requests, taken), (opened, has_opened)) = (channel::<DrawRequest>(), channel());
        let serve = move || {
            let passes =
                context::open(needs_gpu).and_then(|context| Passes::new(context).map_err(|cause| cause.to_string()));
            // A send fails only if nobody is waiting any more.
            let _ = opened.send(passes.as_ref().map(drop).map_err(String::clone));
            let Ok(mut passes) = passes else { return };
            for DrawRequest { scene, view, size, quality, reply } in taken {
                let _ = reply.send(passes.draw(&scene, &view, size, quality).map_err(|cause| cause.to_string()));
            }
        };
        let thread = std::thread::Builder::new().spawn(serve).map_err(|cause| cause.to_string())?;
        let gl = Self { requests, thread: Some(thread) };
        has_opened.recv().unwrap_or(Err(STOPPED.to_owned())).map(|()| gl)
    }
}

impl Renderer for Gl {
    fn draw(&self, scene: &Scene, view: &View, size: [usize; 2], quality: Quality) -> Result<Frame, Error> {
        let (reply, answer) = channel();
        let _ = self.requests.send(DrawRequest { scene: scene.clone(), view: view.clone(), size, quality, reply });
        let mut frame = answer.recv().unwrap_or(Err(STOPPED.to_owned())).map_err(|cause| {
            Diagnostic::missing_tool(format!("OpenGL cannot draw a picture: {cause}")).hint("use `--renderer software`")
        })?;
        if view.blur > 0.0 {
            blur::soften(&mut frame);
        }
        Ok(frame)
    }
}

impl Drop for Gl {
    /// Drivers can crash if the program ends while they are still at work.
    fn drop(&mut self) {
        self.requests = channel().0;
        drop(self.thread.take().map(JoinHandle::join));
    }
}
