// The flat pictures that scripts draw, which take no light.
(
    name: "Cutout",
    resources: [
        (
            name: "scene",
            kind: PropertyGroup([
                (name: "viewProjection", kind: Matrix4()),
                (name: "eye", kind: Vector3()),
                (name: "fogColor", kind: Vector4()),
                // Where fog starts, and how much each unit adds.
                (name: "fog", kind: Vector2()),
            ]),
            binding: 0,
        ),
        (name: "picture", kind: Texture(kind: Sampler2D, fallback: White), binding: 0),
    ],
    passes: [
        (
            name: "Cutout",
            vertex_shader: r#"
                layout(location = 0) in vec3 position;
                layout(location = 1) in vec2 ownTexel;
                layout(location = 2) in vec4 cover;
                out vec2 texel;
                // The colour that is added, and the share of the picture's own that is left.
                out vec4 wash;

                void main() {
                    float fog = clamp((distance(scene.eye, position) - scene.fog.x) * scene.fog.y, 0.0, 1.0);
                    wash = mix(vec4(cover.rgb * cover.a, 1.0 - cover.a), vec4(scene.fogColor.rgb, 0.0), fog);
                    texel = ownTexel;
                    gl_Position = scene.viewProjection * vec4(position, 1.0);
                }
            "#,
            fragment_shader: r#"
                in vec2 texel;
                in vec4 wash;
                out vec4 pixel;

                void main() {
                    vec4 painted = texture(picture, texel);
                    if (painted.a < 0.5) discard;
                    pixel = vec4(painted.rgb * wash.a + wash.rgb, 1.0);
                }
            "#,
        ),
    ],
)
