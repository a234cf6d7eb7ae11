// The triangles that scripts draw, which take no light. `layer_pass.rs` fills in how colours are blended across each.
(
    name: "Layer",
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
    ],
    passes: [
        (
            name: "Unlit",
            vertex_shader: r#"
                layout(location = 0) in vec3 position;
                layout(location = 1) in vec4 color;
                BLENDING out vec3 shade;

                void main() {
                    float fog = clamp((distance(scene.eye, position) - scene.fog.x) * scene.fog.y, 0.0, 1.0);
                    shade = mix(color.rgb, scene.fogColor.rgb, fog);
                    gl_Position = scene.viewProjection * vec4(position, 1.0);
                }
            "#,
            fragment_shader: r#"
                BLENDING in vec3 shade;
                out vec4 pixel;

                void main() {
                    pixel = vec4(shade, 1.0);
                }
            "#,
        ),
        (
            name: "Blended",
            vertex_shader: r#"
                layout(location = 0) in vec3 position;
                layout(location = 1) in vec4 color;
                layout(location = 2) in vec4 detail;
                BLENDING out vec4 ink;
                BLENDING out float sharpness;
                out vec2 within;
                out float strength;

                void main() {
                    float fog = clamp((distance(scene.eye, position) - scene.fog.x) * scene.fog.y, 0.0, 1.0);
                    // With alpha multiplied in, one blend mode both covers and adds.
                    ink = vec4(color.rgb, 1.0 - detail.w);
                    strength = color.a * (1.0 - fog);
                    sharpness = 1.0 / max(detail.z, 0.004);
                    within = (detail.xy * 255.0 - 128.0) / 127.0;
                    gl_Position = scene.viewProjection * vec4(position, 1.0);
                }
            "#,
            fragment_shader: r#"
                BLENDING in vec4 ink;
                BLENDING in float sharpness;
                in vec2 within;
                in float strength;
                out vec4 pixel;

                void main() {
                    pixel = ink * (strength * smoothstep(0.0, 1.0, (1.0 - length(within)) * sharpness));
                }
            "#,
        ),
    ],
)
