// Pictures are drawn top row first, so gl_FragCoord is the software renderer's place on the screen.

struct Bands { vec2 splits; vec3 lit; vec3 middle; vec3 dark; float haze_strength; float vignette; };

const uint PART = 0xffffu, GLOWS = 1u << 16, IS_UNLINED = 1u << 17, IS_FLAT = 1u << 18, IS_SUBJECT = 1u << 19;
const float FAR = 500.0;

uniform vec2 screen;
// With no perspective, everything has the scale of this depth. Otherwise it is 0.
uniform float orthographic_depth;

// Nearness is linear across the screen.
float nearness_at(float depth) { return orthographic_depth > 0.0 ? FAR - depth : 1.0 / max(depth, 0.01); }
float depth_at(float nearness) { return orthographic_depth > 0.0 ? FAR - nearness : 1.0 / max(nearness, 1e-5); }

float saturate(float value) { return clamp(value, 0.0, 1.0); }

vec4 fetch(sampler2D picture, ivec2 at) { return texelFetch(picture, clamp(at, ivec2(0), ivec2(screen) - 1), 0); }

// A splat of ink is its offset from the sample, its radius plus 16 times its opacity in 255ths, and the nearest that it
// shows through. This gives how much of the sample it covers, which is negative if it does not reach.
float cover(vec4 splat) {
    float opacity = floor(splat.z / 16.0) / 255.0, radius = mod(splat.z, 16.0), reach = max(radius, 0.5) + 0.5;
    float fraction = (reach * reach - dot(splat.xy, splat.xy)) / (2.0 * reach - 1.0);
    return splat.z == 0.0 ? -1e9 : min(fraction, 1.0) * opacity * min(radius * 2.0, 1.0);
}
