// The triangles that scripts draw, which take no light.
(
    name: "Forward",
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
                centroid out vec3 shade;

                void main() {
                    float fog = clamp((distance(scene.eye, position) - scene.fog.x) * scene.fog.y, 0.0, 1.0);
                    shade = mix(color.rgb, scene.fogColor.rgb, fog);
                    gl_Position = scene.viewProjection * vec4(position, 1.0);
                }
            "#,
            fragment_shader: r#"
                centroid in vec3 shade;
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
                out vec4 ink;
                out vec3 shape;

                void main() {
                    float fog = clamp((distance(scene.eye, position) - scene.fog.x) * scene.fog.y, 0.0, 1.0);
                    // With alpha multiplied in, one blend mode both covers and adds.
                    ink = vec4(color.rgb, 1.0 - detail.w) * color.a * (1.0 - fog);
                    shape = vec3((detail.xy * 255.0 - 128.0) / 127.0, 1.0 / max(detail.z, 0.004));
                    gl_Position = scene.viewProjection * vec4(position, 1.0);
                }
            "#,
            fragment_shader: r#"
                in vec4 ink;
                in vec3 shape;
                out vec4 pixel;

                void main() {
                    pixel = ink * smoothstep(0.0, 1.0, (1.0 - length(shape.xy)) * shape.z);
                }
            "#,
        ),
    ],
)
