// Lays the ink of the rows round a sample over its colour.

uniform sampler2D colors, planes, splats;
uniform int reach;
out vec4 color;

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    float nearness = fetch(planes, at).x, ink = 0.0;
    for (int y = -reach; y <= reach; y++) {
        vec4 splat = fetch(splats, at + ivec2(0, y)) + vec4(0.0, y, 0.0, 0.0);
        if (nearness < splat.w) ink = max(ink, cover(splat));
    }
    color = fetch(colors, at);
    color.rgb = mix(color.rgb, INK / 255.0, ink);
}
