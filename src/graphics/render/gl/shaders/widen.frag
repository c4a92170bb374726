// Gives each sample the splat in its row that covers it best.

uniform sampler2D splats;
uniform int reach;
out vec4 splat;

void main() {
    float best = -1e8;
    splat = vec4(0.0);
    for (int x = -reach; x <= reach; x++) {
        vec4 other = fetch(splats, ivec2(gl_FragCoord.xy) + ivec2(x, 0)) + vec4(x, 0.0, 0.0, 0.0);
        float merit = cover(other) - 1e-3 * abs(other.x);
        if (merit > best) {
            best = merit;
            splat = other;
        }
    }
}
