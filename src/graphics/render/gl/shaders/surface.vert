uniform mat4 set_from_mesh, eye_from_set;
uniform vec2 centre;
uniform float focal;
uniform bool is_subject, is_pale;
in vec3 position, normal;
in vec4 color;
in float code;
out vec3 place, way;
out float depth;
out vec2 weights;
flat out vec3 base, own_normal;
flat out uint flags;

// This does what `Look::color` does.
float pale(float fraction) {
    return fraction == 0.0 ? 40.0 : is_subject ? 122.0 + 150.0 * fraction : fraction < 0.3 ? 140.0 : 175.0 + 100.0 * fraction;
}

void main() {
    place = (set_from_mesh * vec4(position, 1.0)).xyz;
    way = mat3(normalize(set_from_mesh[0].xyz), normalize(set_from_mesh[1].xyz), normalize(set_from_mesh[2].xyz)) * normal;
    vec3 eye = (eye_from_set * vec4(place, 1.0)).xyz;
    depth = eye.z;
    weights = vec2(gl_VertexID % 3 == 0, gl_VertexID % 3 == 1);
    base = is_pale ? vec3(min(pale(color.a / 255.0), 255.0)) : color.rgb;
    own_normal = normal;
    flags = uint(code) | (is_subject ? IS_SUBJECT : 0u);
    float w = orthographic_depth > 0.0 ? 1.0 : eye.z, scale = orthographic_depth > 0.0 ? focal / orthographic_depth : focal;
    vec2 across = (centre * w + eye.xy * vec2(scale, -scale)) / screen * 2.0 - w;
    gl_Position = vec4(across, orthographic_depth > 0.0 ? (eye.z - NEAR) / FAR * 2.0 - 1.0 : eye.z - 2.0 * NEAR, w);
}
