// Gives each sample the dab in its row that covers it best.

uniform sampler2D dabs;
uniform int reach;
out vec4 dab;

void main() {
    float best = -1e8;
    dab = vec4(0.0);
    for (int x = -reach; x <= reach; x++) {
        vec4 other = fetch(dabs, ivec2(gl_FragCoord.xy) + ivec2(x, 0)) + vec4(x, 0.0, 0.0, 0.0);
        float merit = cover(other) - 1e-3 * abs(other.x);
        if (merit > best) {
            best = merit;
            dab = other;
        }
    }
}
