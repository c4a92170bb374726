//! An OpenGL context with no window, through EGL.

use std::ffi::{CString, c_void};
use std::rc::Rc;

use glium::SwapBuffersError;
use glium::backend::{Backend, Context};
use glium::debug::DebugCallbackBehavior;
use glutin::api::egl::context::PossiblyCurrentContext;
use glutin::api::egl::device::Device;
use glutin::api::egl::display::Display;
use glutin::config::{ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::context::{ContextApi, ContextAttributesBuilder, Version};
use glutin::prelude::{GlDisplay, PossiblyCurrentGlContext};

/// Mesa's renderers that run on the processor have these names.
const EMULATORS: [&str; 4] = ["llvmpipe", "softpipe", "swrast", "lavapipe"];

struct Headless {
    context: PossiblyCurrentContext,
    display: Display,
}

// SAFETY: every answer comes from EGL, about a context that stays on the thread which made it.
unsafe impl Backend for Headless {
    fn swap_buffers(&self) -> Result<(), SwapBuffersError> {
        Ok(())
    }

    unsafe fn get_proc_address(&self, symbol: &str) -> *const c_void {
        CString::new(symbol).map_or(std::ptr::null(), |symbol| self.display.get_proc_address(&symbol))
    }

    fn get_framebuffer_dimensions(&self) -> (u32, u32) {
        (1, 1)
    }

    fn resize(&self, _: (u32, u32)) {}

    fn is_current(&self) -> bool {
        self.context.is_current()
    }

    unsafe fn make_current(&self) {
        // If this fails, so does the next call, which is reported.
        let _ = self.context.make_current_surfaceless();
    }
}

/// Loading the drivers takes a while, which a machine with no GPU can be spared.
pub(super) fn may_have_gpu() -> bool {
    ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"].iter().any(|path| std::path::Path::new(path).exists())
}

/// Opens a context on the first device that works, trying real ones first.
pub(super) fn open(needs_gpu: bool) -> Result<Rc<Context>, String> {
    let mut devices = Vec::from_iter(Device::query_devices().map_err(|cause| format!("EGL is missing ({cause})"))?);
    let is_emulated = |device: &Device| device.extensions().contains("EGL_MESA_device_software");
    devices.retain(|device| !(needs_gpu && is_emulated(device)));
    devices.sort_by_key(is_emulated);
    let mut failure = "EGL has no device".to_owned();
    for device in &devices {
        match on_device(device) {
            Ok(context)
                if needs_gpu && EMULATORS.iter().any(|name| context.get_opengl_renderer_string().contains(name)) => {}
            Ok(context) => return Ok(context),
            Err(cause) => failure = cause.to_string(),
        }
    }
    Err(failure)
}

fn on_device(device: &Device) -> Result<Rc<Context>, Box<dyn std::error::Error>> {
    // The default template asks for a window, and finds none.
    let template = ConfigTemplateBuilder::new().with_surface_type(ConfigSurfaceTypes::empty()).build();
    let attributes = ContextAttributesBuilder::new().with_context_api(ContextApi::OpenGl(Some(Version::new(3, 3))));
    // SAFETY: these calls are unsafe for the native handles that they may be given, and here there are none.
    unsafe {
        let display = Display::with_device(device, None)?;
        let config = display.find_configs(template)?.next().ok_or("the device has no configuration")?;
        let context = display.create_context(&config, &attributes.build(None))?.make_current_surfaceless()?;
        Ok(Context::new(Headless { context, display }, false, DebugCallbackBehavior::Ignore)?)
    }
}
