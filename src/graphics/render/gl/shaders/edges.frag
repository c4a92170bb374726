// Gives each sample the bolder of the splats on its right and below it, and with `smooths`, blends across its edges.

uniform sampler2D colors, planes, facets;
uniform vec3 backdrop_top, backdrop_bottom;
uniform float usual_depth, focus_distance, samples_per_pixel, backdrop_sharpness;
uniform bool smooths;
out vec4 color, splat;

vec4 color_at(ivec2 at, vec4 facet) {
    vec3 backdrop = mix(backdrop_top, backdrop_bottom, gl_FragCoord.y / screen.y) / 255.0;
    return facet.x == 0.0 ? vec4(backdrop, backdrop_sharpness) : fetch(colors, at);
}

vec3 normal_of(vec4 facet) { return (vec3(uvec3(facet.z) >> uvec3(0, 8, 16) & 255u) - 127.0) / 127.0; }
float leaves(vec4 facet, int side) { return float(uint(facet.w) >> (6 * side) & 63u) / 63.0; }

// Returns the width and opacity of the line between two samples, as in `add_splats`.
vec2 line(vec4 near, vec4 far, vec2 depths, float carried_on) {
    uint own = uint(near.y), other = uint(far.y);
    float gap = depths.y - depths.x, bend = dot(normal_of(near), normal_of(far));
    if ((own & IS_UNLINED) != 0u || (other & IS_UNLINED) != 0u && gap < 0.02) return vec2(0.0);
    bool is_step = gap > 0.03 + depths.x * 0.004 && depth_at(carried_on) < depths.y * 0.998 - 0.02, is_apart = near.x != far.x;
    bool is_lined = is_apart || ((own ^ other) & PART) != 0u || is_step || (own & other & IS_FLAT) != 0u && bend < CREASE;
    if ((own & IS_SUBJECT) != 0u || !is_step && (other & IS_SUBJECT) != 0u) {
        vec2 line = is_apart ? SILHOUETTE : is_step && gap > 0.12 ? STEP_LINE : is_lined ? INNER_LINE : vec2(0.0);
        float scale = sqrt(usual_depth / (orthographic_depth > 0.0 ? orthographic_depth : depths.x));
        return line * vec2(clamp(scale, LINE_SCALES.x, LINE_SCALES.y), 1.0);
    }
    float fading = clamp((depths.x - focus_distance) / (10.0 + 2.0 * focus_distance), 0.0, 0.6);
    return is_lined || ((own | other) & IS_FLAT) != 0u && bend < 0.3 ? SET_LINE * vec2(1.0, 1.0 - fading) : vec2(0.0);
}

void main() {
    const ivec2 WAYS[4] = ivec2[](ivec2(1, 0), ivec2(-1, 0), ivec2(0, 1), ivec2(0, -1));
    ivec2 at = ivec2(gl_FragCoord.xy);
    vec4 facet = fetch(facets, at), plane = fetch(planes, at);
    float boldest = 0.0;
    color = color_at(at, facet);
    splat = vec4(0.0);
    for (int side = 0; side < 4; side++) {
        ivec2 next = at + WAYS[side];
        vec4 other = fetch(facets, next), other_plane = fetch(planes, next);
        float own = leaves(facet, side), theirs = leaves(other, side ^ 1);
        bool is_nearer = plane.x >= other_plane.x;
        if (other.x == 0.0) theirs = 1.0;
        if (facet.x == 0.0) own = 1.0;
        if (min(own, theirs) == 1.0 && facet.xyz == other.xyz) continue;
        float fraction = own < 1.0 && (is_nearer || theirs == 1.0) ? own : theirs < 1.0 ? 1.0 - theirs : 0.5;
        if (smooths && fraction < 0.5) color.rgb = mix(color.rgb, color_at(next, other).rgb, 0.5 - fraction);
        if ((side & 1) == 1) continue;
        vec2 way = vec2(WAYS[side]), depths = vec2(depth_at(plane.x), depth_at(other_plane.x));
        vec2 ink = is_nearer ? line(facet, other, depths, plane.x + dot(plane.yz, way))
                             : line(other, facet, depths.yx, other_plane.x - dot(other_plane.yz, way));
        if (ink.x * ink.y > boldest) {
            float radius = min(ink.x * samples_per_pixel / 2.0, MAX_LINE_RADIUS);
            splat = vec4(way * fraction, radius + 16.0 * round(ink.y * 255.0), nearness_at(min(depths.x, depths.y) - SEE_THROUGH));
            boldest = ink.x * ink.y;
        }
    }
}
