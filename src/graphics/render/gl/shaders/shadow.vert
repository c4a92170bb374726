uniform mat4 map_from_mesh;
uniform float texels;
in vec3 position;

void main() {
    vec3 at = (map_from_mesh * vec4(position, 1.0)).xyz;
    gl_Position = vec4(at.xy / texels * 2.0 - 1.0, 1.0 - 2.0 * clamp(at.z, 0.0, 1.0), 1.0);
}
