//! Draws a picture in passes: shadows, surfaces, edges, and their ink spread across and then down.

use std::rc::Rc;

use glam::{Affine3A, Mat4, Vec2};
use glium::backend::Context;
use glium::framebuffer::{MultiOutputFrameBuffer, SimpleFrameBuffer};
use glium::index::{NoIndices, PrimitiveType};
use glium::texture::{
    DepthFormat, DepthTexture2d, MipmapsOption::NoMipmap, RawImage2d, Texture2d, UncompressedFloatFormat,
};
use glium::uniforms::{MagnifySamplerFilter, MinifySamplerFilter, Sampler, Uniforms};
use glium::vertex::EmptyVertexAttributes;
use glium::{BackfaceCullingMode, CapabilitiesSource, Depth, DepthTest, DrawParameters, Program, Surface, uniform};

use super::Failure;
use super::meshes::Meshes;
use super::programs::Programs;
use crate::base::geometry::Color;
use crate::graphics::render::look::{Look, ShadowFrame};
use crate::graphics::render::{Frame, Quality};
use crate::graphics::scene::{Contact, Layer, Object, Scene, View};

const TRIANGLES: NoIndices = NoIndices(PrimitiveType::TrianglesList);
const MAX_CONTACTS: usize = 256;

pub(super) struct Passes {
    context: Rc<Context>,
    programs: Programs,
    meshes: Meshes,
    targets: Option<Targets>,
}

/// The textures that the passes draw into have the names that the shaders use.
struct Targets {
    made_for: ([usize; 2], Quality),
    shadows: DepthTexture2d,
    depths: DepthTexture2d,
    colors: [Texture2d; 2],
    planes: Texture2d,
    facets: Texture2d,
    splats: [Texture2d; 2],
    pixels: Texture2d,
}

impl Targets {
    fn new(context: &Rc<Context>, size: [usize; 2], quality: Quality) -> Result<Self, Failure> {
        let (scale, texels) = quality.resolution();
        let [width, height] = size.map(|pixels| (pixels * scale) as u32);
        let largest = context.get_capabilities().max_texture_size as u32;
        if width.max(height) > largest {
            return Err(format!("it takes up to {largest} samples each way").into());
        }
        let texture = |format, width, height| Texture2d::empty_with_format(context, format, NoMipmap, width, height);
        let bytes = || texture(UncompressedFloatFormat::U8U8U8U8, width, height);
        let floats = || texture(UncompressedFloatFormat::F32F32F32F32, width, height);
        let depths =
            |width, height| DepthTexture2d::empty_with_format(context, DepthFormat::F32, NoMipmap, width, height);
        Ok(Self {
            made_for: (size, quality),
            shadows: depths(texels as u32, texels as u32)?,
            depths: depths(width, height)?,
            colors: [bytes()?, bytes()?],
            planes: floats()?,
            facets: floats()?,
            splats: [floats()?, floats()?],
            pixels: texture(UncompressedFloatFormat::U8U8U8U8, size[0] as u32, size[1] as u32)?,
        })
    }
}

fn matrix(affine: Affine3A) -> [[f32; 4]; 4] {
    Mat4::from(affine).to_cols_array_2d()
}

fn channels(color: Color) -> [f32; 3] {
    color.0.map(f32::from)
}

fn exact<T>(texture: &T) -> Sampler<'_, T> {
    Sampler::new(texture).minify_filter(MinifySamplerFilter::Nearest).magnify_filter(MagnifySamplerFilter::Nearest)
}

fn solid() -> DrawParameters<'static> {
    DrawParameters {
        depth: Depth { test: DepthTest::IfLess, write: true, ..Depth::default() },
        backface_culling: BackfaceCullingMode::CullClockwise,
        dithering: false,
        ..DrawParameters::default()
    }
}

fn over_screen(mut target: impl Surface, program: &Program, uniforms: &impl Uniforms) -> Result<(), Failure> {
    let parameters = DrawParameters { dithering: false, ..DrawParameters::default() };
    Ok(target.draw(EmptyVertexAttributes { len: 3 }, TRIANGLES, program, uniforms, &parameters)?)
}

impl Passes {
    pub fn new(context: Rc<Context>) -> Result<Self, Failure> {
        Ok(Self { programs: Programs::new(&context)?, context, meshes: Meshes::default(), targets: None })
    }

    pub fn draw(&mut self, scene: &Scene, view: &View, size: [usize; 2], quality: Quality) -> Result<Frame, Failure> {
        let (scale, texels) = quality.resolution();
        let (look, map) = (Look::new(scene, view, size.map(|pixels| pixels * scale)), ShadowFrame::new(view, texels));
        let shown = || scene.objects.iter().filter(|object| view.shows(object) && !object.mesh.triangles.is_empty());
        let casters = Vec::from_iter(shown().filter(|object| map.has_shadow_of(object)));
        let mut seen = Vec::from_iter(shown().filter(|object| look.projector.may_see(&object.bounds)));
        // Near objects go first, so that far ones fail the depth test before they are shaded.
        seen.sort_by_cached_key(|object| object.bounds.distance_to(view.lens.position).to_bits());
        self.meshes.load(&self.context, casters.iter().chain(&seen).map(|object| &object.mesh))?;
        let kept = self.targets.take().filter(|targets| targets.made_for == (size, quality));
        let targets = kept.map_or_else(|| Targets::new(&self.context, size, quality), Ok)?;
        self.cast_shadows(&targets, &casters, &map)?;
        self.shade(&targets, scene, &seen, &look, &map)?;
        let picture: RawImage2d<u8> = self.ink(&targets, &look, scale)?.read();
        self.targets = Some(targets);
        Ok(Frame { size, rgba: picture.data.into_owned() })
    }

    fn cast_shadows(&self, targets: &Targets, casters: &[&Object], map: &ShadowFrame) -> Result<(), Failure> {
        let mut target = SimpleFrameBuffer::depth_only(&self.context, &targets.shadows)?;
        target.clear_depth(1.0);
        for object in casters {
            let uniforms =
                uniform! { map_from_mesh: matrix(map.map_from_set * object.set_from_mesh), texels: map.texels as f32 };
            target.draw(self.meshes.buffer(&object.mesh), TRIANGLES, &self.programs.shadow, &uniforms, &solid())?;
        }
        Ok(())
    }

    fn shade(
        &self,
        targets: &Targets,
        scene: &Scene,
        seen: &[&Object],
        look: &Look,
        map: &ShadowFrame,
    ) -> Result<(), Failure> {
        let (contacts, contact_count) = self.contacts(scene, look)?;
        let outputs = [("color", &targets.colors[0]), ("plane", &targets.planes), ("facet", &targets.facets)];
        let mut target = MultiOutputFrameBuffer::with_depth_buffer(&self.context, outputs, &targets.depths)?;
        target.clear_color_and_depth((0.0, 0.0, 0.0, 0.0), 1.0);
        for (number, object) in (1_u32..).zip(seen) {
            let uniforms = uniform! {
                set_from_mesh: matrix(object.set_from_mesh),
                object: number as f32,
                is_subject: object.layer == Layer::Subject,
                is_pale: scene.is_pale,
                eye_from_set: matrix(look.projector.eye_from_set),
                screen: look.screen.to_array(),
                centre: look.centre.to_array(),
                focal: look.focal,
                orthographic_depth: look.projector.orthographic_depth.unwrap_or(0.0),
                shadows: exact(&targets.shadows),
                map_from_set: matrix(map.map_from_set),
                texels: map.texels as f32,
                bias: map.bias,
                contacts: exact(&contacts),
                contact_count: contact_count,
                light: look.light.to_array(),
                rim: look.rim.to_array(),
                forward: look.forward.to_array(),
                haze_color: channels(look.haze),
                haze_start: look.haze_start,
                haze_per_metre: look.haze_per_metre,
                vignette: look.vignette,
                blur: look.blur,
                focus_depth: look.focus_depth,
            };
            target.draw(self.meshes.buffer(&object.mesh), TRIANGLES, &self.programs.surface, &uniforms, &solid())?;
        }
        Ok(())
    }

    /// Returns a texture with a row for each contact shadow in view: its centre, and the matrix that takes its ellipse
    /// to the unit circle.
    fn contacts(&self, scene: &Scene, look: &Look) -> Result<(Texture2d, i32), Failure> {
        let row = |contact: &Contact| {
            let (centre, direction, radii) = (contact.centre, contact.direction, contact.radii.max(Vec2::splat(0.01)));
            let (across, along) = (-direction.perp() / radii.x, direction / radii.y);
            let is_seen = look.projector.may_see(&contact.bounds());
            is_seen.then(|| vec![(centre.x, centre.y, centre.z, 0.0), (across.x, across.y, along.x, along.y)])
        };
        // The characters' shadows come last, and matter most.
        let mut rows = Vec::from_iter(scene.contacts.iter().rev().filter_map(row).take(MAX_CONTACTS));
        let count = rows.len() as i32;
        rows.push(vec![(0.0, 0.0, 0.0, 0.0); 2]);
        Ok((Texture2d::with_format(&self.context, rows, UncompressedFloatFormat::F32F32F32F32, NoMipmap)?, count))
    }

    /// Draws the outlines, and returns the finished picture.
    fn ink<'t>(&self, targets: &'t Targets, look: &Look, scale: usize) -> Result<&'t Texture2d, Failure> {
        let Targets { colors, planes, facets, splats, pixels, .. } = targets;
        let (screen, reach) = (look.screen.to_array(), look.widest_radius() as i32 + 1);
        let uniforms = uniform! {
            screen: screen,
            orthographic_depth: look.projector.orthographic_depth.unwrap_or(0.0),
            colors: exact(&colors[0]),
            planes: exact(planes),
            facets: exact(facets),
            backdrop_top: channels(look.backdrop[0]),
            backdrop_bottom: channels(look.backdrop[1]),
            backdrop_sharpness: (1.25 - look.blur).clamp(0.0, 1.0),
            usual_depth: look.usual_depth(),
            focus_distance: look.focus_distance,
            samples_per_pixel: look.samples_per_pixel,
            smooths: scale == 1,
        };
        let outputs = [("color", &colors[1]), ("splat", &splats[0])];
        over_screen(MultiOutputFrameBuffer::new(&self.context, outputs)?, &self.programs.edges, &uniforms)?;
        let uniforms = uniform! { screen: screen, reach: reach, splats: exact(&splats[0]) };
        over_screen(splats[1].as_surface(), &self.programs.widen, &uniforms)?;
        let uniforms = uniform! { screen: screen, reach: reach, colors: exact(&colors[1]), planes: exact(planes), splats: exact(&splats[1]) };
        over_screen(colors[0].as_surface(), &self.programs.compose, &uniforms)?;
        if scale == 1 {
            return Ok(&colors[0]);
        }
        over_screen(
            pixels.as_surface(),
            &self.programs.shrink,
            &uniform! { screen: screen, colors: exact(&colors[0]) },
        )?;
        Ok(pixels)
    }
}
