// Colours a sample, and notes what the outlines need to know of it.

uniform sampler2D shadows, contacts;
uniform mat4 map_from_set;
uniform int contact_count;
uniform vec3 light, rim, forward, haze_color;
uniform vec2 centre;
uniform float object, texels, bias, haze_start, haze_per_metre, vignette, blur, focus_depth;
in vec3 place, way;
in float depth;
in vec2 weights;
flat in vec3 base, own_normal;
flat in uint flags;
out vec4 color, plane, facet;

vec3 spline(float fraction) { return vec3((1.0 - fraction) * (1.0 - fraction), 1.0 + 2.0 * fraction * (1.0 - fraction), fraction * fraction) / 2.0; }

float shadow() {
    vec3 at = (map_from_set * vec4(place, 1.0)).xyz;
    if (min(at.x, at.y) <= 2.0 || max(at.x, at.y) >= texels - 2.0) return 0.0;
    ivec2 first = ivec2(at.xy - 1.0);
    float level = 1.0 - at.z - bias, sum = 0.0;
    if (texelFetch(shadows, first + 1, 0).r >= level && texelFetch(shadows, first + ivec2(2, 1), 0).r >= level) return 0.0;
    vec3 across = spline(fract(at.x)), down = spline(fract(at.y));
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < 3; x++) sum += float(texelFetch(shadows, first + ivec2(x, y), 0).r < level) * across[x] * down[y];
    return saturate(sum * 3.0 - 1.0);
}

float contact_shade() {
    float shade = 0.0;
    for (int index = 0; index < contact_count; index++) {
        vec3 offset = place - texelFetch(contacts, ivec2(0, index), 0).xyz;
        vec2 unit = offset.xy * mat2(texelFetch(contacts, ivec2(1, index), 0));
        shade = max(shade, smoothstep(0.0, 1.0, (1.0 - dot(unit, unit)) * 1.3) * float(abs(offset.z) < 0.1));
    }
    return shade;
}

// Returns how far it is to the triangle's edge along `step`, in 63rds of a sample.
uint leaves(vec3 inside, vec3 step) {
    vec3 fractions = mix(vec3(1.0), max(inside, 0.0) / max(-step, 1e-12), lessThan(step, vec3(0.0)));
    return uint(min(min(min(fractions.x, fractions.y), fractions.z), 1.0) * 63.0 + 0.5);
}

void main() {
    vec3 inside = vec3(weights, 1.0 - weights.x - weights.y), across = dFdx(inside), down = dFdy(inside);
    uint edges = leaves(inside, across) | leaves(inside, -across) << 6 | leaves(inside, down) << 12 | leaves(inside, -down) << 18;
    uvec3 turn = uvec3(own_normal * 127.0 + 127.5);
    float nearness = nearness_at(depth);
    plane = vec4(nearness, dFdx(nearness), dFdy(nearness), 0.0);
    facet = vec4(object, float(flags), float(turn.x | turn.y << 8 | turn.z << 16), float(edges));

    bool is_subject = (flags & IS_SUBJECT) != 0u, is_flat = (flags & IS_FLAT) != 0u;
    Bands bands = is_subject ? SUBJECT : SET;
    vec2 off_centre = (gl_FragCoord.xy - centre) * 2.0 / screen;
    float dimming = dot(off_centre, off_centre) * 0.5 * vignette * bands.vignette;
    vec3 value = base;
    if ((flags & GLOWS) == 0u) {
        vec2 darker = clamp((bands.splits - dot(way, light)) * RAMP + 0.5, 0.0, 1.0);
        float shade = darker.y < 1.0 ? shadow() : 0.0;
        darker = max(darker, is_subject ? vec2(shade, 0.0) : vec2(0.0, shade));
        value *= mix(mix(bands.lit, bands.middle, darker.x), bands.dark, darker.y);
        float on_rim = saturate(min(dot(way, rim) - 0.7, dot(way, forward) + 0.42) * RAMP) * darker.x;
        if (is_subject && !is_flat) value = mix(value, base * 0.92 + RIM_LIFT, on_rim);
        if (!is_subject && is_flat && way.z > 0.99) dimming += contact_shade() * CONTACT_DARKNESS;
    }
    value = mix(value, haze_color, clamp((depth - haze_start) * haze_per_metre, 0.0, MAX_HAZE) * bands.haze_strength);
    color = vec4(mix(value, DARKNESS, dimming) / 255.0, saturate(1.25 - abs(depth - focus_depth) / depth * blur));
}
