// Lights and fog are worked out for each vertex: software renderers pay dearly for each pixel.
(
    name: "Forward",
    resources: [
        (
            name: "scene",
            kind: PropertyGroup([
                (name: "viewProjection", kind: Matrix4()),
                (name: "eye", kind: Vector3()),
                (name: "ambient", kind: Vector4()),
                // w is the sharpness.
                (name: "rim", kind: Vector4()),
                (name: "fogColor", kind: Vector4()),
                // Where fog starts, and how much each unit adds.
                (name: "fog", kind: Vector2()),
                (name: "lightCount", kind: Int()),
                (name: "lightPlaces", kind: Vector4Array(value: [], max_len: 8)),
                (name: "lightAxes", kind: Vector4Array(value: [], max_len: 8)),
                (name: "lightColors", kind: Vector4Array(value: [], max_len: 8)),
            ]),
            binding: 0,
        ),
    ],
    passes: [
        (
            name: "Opaque",
            vertex_shader: r#"
                layout(location = 0) in vec3 position;
                layout(location = 1) in vec4 color;
                layout(location = 2) in vec4 detail;
                centroid out vec3 shade;

                void main() {
                    vec3 normal = (detail.xyz * 255.0 - 128.0) / 127.0;
                    vec3 toEye = scene.eye - position;
                    vec3 light = scene.ambient.rgb;
                    for (int i = 0; i < scene.lightCount; ++i) {
                        vec4 place = scene.lightPlaces[i];
                        vec4 axis = scene.lightAxes[i];
                        vec3 toLight = axis.xyz;
                        float reach = 1.0;
                        if (place.w > 0.0) {
                            vec3 offset = place.xyz - position;
                            float away = max(length(offset), 0.001);
                            toLight = offset / away;
                            reach = 1.0 - smoothstep(0.0, place.w, away);
                            reach *= smoothstep(axis.w - 0.03, axis.w + 0.01, dot(toLight, axis.xyz));
                        }
                        // Light wraps a little past the edge, so that low-poly shapes look soft.
                        light += scene.lightColors[i].rgb * reach * max(dot(normal, toLight) * 0.75 + 0.25, 0.0);
                    }
                    float edge = clamp(1.0 - dot(normal, normalize(toEye)), 0.001, 1.0);
                    vec3 lit = color.rgb * light + scene.rim.rgb * pow(edge, scene.rim.w);
                    float fog = clamp((length(toEye) - scene.fog.x) * scene.fog.y, 0.0, 1.0);
                    shade = mix(mix(color.rgb, min(lit, 1.0), detail.w), scene.fogColor.rgb, fog);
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
