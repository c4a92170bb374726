// Averages four samples into a pixel.

uniform sampler2D colors;
out vec4 color;

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy) * 2;
    color = (fetch(colors, at) + fetch(colors, at + ivec2(1, 0)) + fetch(colors, at + ivec2(0, 1)) + fetch(colors, at + 1)) / 4.0;
}
